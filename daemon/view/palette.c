#include "daemon/view/palette.h"

#include <math.h>
#include <stdbool.h>

enum { HELD_BACK = 16 };

/* Distances: two greys that are 2 apart look the same, and those 12 apart don't. */
enum { SAME = 9 * 2 * 2, FAR = 9 * 12 * 12 };

/* Colours are kept in blocks with an array for each field, so that the compiler can work on a whole
 * block with vector instructions. */
enum { LANES = 32 };

typedef struct {
    float red[LANES], green[LANES], blue[LANES];
    float weight[LANES]; /* at first its pixels; then how much an error in it matters */
    float error[LANES];  /* its distance to the nearest colour in the palette... */
    int place[LANES];    /* ...which is this one */
} Block;

typedef struct {
    guint32 colour, number; /* of the colour, counted from 1 through the blocks; 0 is a free slot */
} Slot;

struct Histogram {
    Palette palette;
    Block chosen[PALETTE_MOST / LANES]; /* the same; spare lanes repeat the last colour */
    GArray *blocks;
    guint count;
    Slot *slots; /* a hash table, which is asked for many pixels and so is kept plain */
    int slot_bits;
};

Histogram *histogram_new(void)
{
    Histogram *histogram = g_new0(Histogram, 1);
    histogram->blocks = g_array_new(false, true, sizeof(Block));
    histogram->slot_bits = 12;
    histogram->slots = g_new0(Slot, 1U << histogram->slot_bits);
    return histogram;
}

void histogram_free(Histogram *histogram)
{
    g_array_unref(histogram->blocks);
    g_free(histogram->slots);
    g_free(histogram);
}

const Palette *histogram_palette(const Histogram *histogram)
{
    return &histogram->palette;
}

/* The colour's slot, or the free one where it belongs. */
static Slot *slot_of(const Histogram *histogram, guint32 colour)
{
    guint32 at = colour * 2654435761U >> (32 - histogram->slot_bits);
    while (histogram->slots[at].number && histogram->slots[at].colour != colour)
        at = (at + 1) & ((1U << histogram->slot_bits) - 1);
    return &histogram->slots[at];
}

static void double_slots(Histogram *histogram)
{
    g_autofree Slot *old = histogram->slots;
    guint count = 1U << histogram->slot_bits++;
    histogram->slots = g_new0(Slot, 2 * count);
    for (guint i = 0; i < count; i++)
        if (old[i].number)
            *slot_of(histogram, old[i].colour) = old[i];
}

static Block *block_of(const Histogram *histogram, guint index)
{
    return &g_array_index(histogram->blocks, Block, index / LANES);
}

static void set_colour(Block *block, guint lane, guint32 colour)
{
    block->red[lane] = (float)(colour >> 16);
    block->green[lane] = (float)(colour >> 8 & 255);
    block->blue[lane] = (float)(colour & 255);
}

static void append(Histogram *histogram, guint32 colour)
{
    int place = histogram->palette.count++;
    histogram->palette.colours[place] = colour;
    Block *block = &histogram->chosen[place / LANES];
    for (int lane = place % LANES; lane < LANES; lane++) {
        set_colour(block, lane, colour);
        block->place[lane] = place;
    }
}

/* Returns the colour's index. */
static guint see(Histogram *histogram, guint32 colour)
{
    Slot *slot = slot_of(histogram, colour);
    if (slot->number)
        return slot->number - 1;
    guint index = histogram->count++, lane = index % LANES;
    *slot = (Slot){colour, histogram->count};
    if (!lane)
        g_array_set_size(histogram->blocks, index / LANES + 1);
    Block *block = block_of(histogram, index);
    set_colour(block, lane, colour);
    block->error[lane] = 1e9F;
    if (2 * histogram->count > 1U << histogram->slot_bits)
        double_slots(histogram);
    return index;
}

void histogram_add(Histogram *histogram, guint32 colour, guint32 pixels)
{
    guint index = see(histogram, colour);
    block_of(histogram, index)->weight[index % LANES] += (float)pixels;
}

/* Squared, and weighed as the eye does: green most. */
static inline float distance(const Block *block, int lane, guint32 colour)
{
    float red = block->red[lane] - (float)(colour >> 16);
    float green = block->green[lane] - (float)(colour >> 8 & 255);
    float blue = block->blue[lane] - (float)(colour & 255);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

static guint32 colour_of(const Histogram *histogram, guint index)
{
    const Block *block = block_of(histogram, index);
    guint lane = index % LANES;
    return (guint32)block->red[lane] << 16 | (guint32)block->green[lane] << 8 |
           (guint32)block->blue[lane];
}

/* Returns the most harm that the error of one of the block's colours still does. */
static int bring_nearer(Block *block, guint32 colour, int place)
{
    int most = 0;
    for (int lane = 0; lane < LANES; lane++) {
        float now = distance(block, lane, colour), before = block->error[lane];
        int nearer = -(now < before);
        float error = now < before ? now : before;
        block->place[lane] = (place & nearer) | (block->place[lane] & ~nearer);
        block->error[lane] = error;
        int harm = (int)(error * block->weight[lane]) & -(error > SAME);
        most = MAX(most, harm);
    }
    return most;
}

/* Returns the index of the colour that the palette now serves worst, or -1 if it serves all. */
static int admit(Histogram *histogram, guint32 colour)
{
    const Palette *palette = &histogram->palette;
    int most = 0;
    guint first = 0;
    for (guint index = 0; index < histogram->count; index += LANES) {
        int harm = bring_nearer(block_of(histogram, index), colour, palette->count);
        first = harm > most ? index : first;
        most = MAX(most, harm);
    }
    append(histogram, colour);
    const Block *block = block_of(histogram, first);
    for (guint lane = 0; most && lane < LANES; lane++)
        if (block->error[lane] > SAME && (int)(block->error[lane] * block->weight[lane]) == most)
            return (int)(first + lane);
    return -1;
}

/* By pixels alone, the edges of a lone small shape would get no colours of their own. The upper
 * limit keeps a harm within an int. */
static void weigh_colours(const Histogram *histogram)
{
    for (guint index = 0; index < histogram->count; index++) {
        float *weight = &block_of(histogram, index)->weight[index % LANES];
        *weight = MIN(sqrtf(*weight), 1000);
    }
}

void histogram_choose(Histogram *histogram, const GArray *exact)
{
    const Palette *palette = &histogram->palette;
    weigh_colours(histogram);
    int worst = histogram->count ? 0 : -1;
    for (guint i = 0; i < exact->len && palette->count < PALETTE_MOST; i++) {
        const Slot *slot = slot_of(histogram, g_array_index(exact, guint32, i));
        guint index = slot->number - 1;
        if (slot->number && block_of(histogram, index)->error[index % LANES] > 0)
            worst = admit(histogram, slot->colour);
    }
    while (worst >= 0 && palette->count < PALETTE_MOST - HELD_BACK)
        worst = admit(histogram, colour_of(histogram, (guint)worst));
}

/* The distance to the palette's nearest colour, times PALETTE_MOST, plus that colour's place. */
static int nearest(const Histogram *histogram, guint32 colour)
{
    int least = G_MAXINT;
    for (int first = 0; first < histogram->palette.count; first += LANES) {
        const Block *block = &histogram->chosen[first / LANES];
        for (int lane = 0; lane < LANES; lane++) {
            int found = (int)distance(block, lane, colour) * PALETTE_MOST + block->place[lane];
            least = MIN(least, found);
        }
    }
    return least;
}

static int place_late_colour(Histogram *histogram, guint32 colour)
{
    int found = nearest(histogram, colour), count = histogram->palette.count;
    int tolerated = count < PALETTE_MOST - HELD_BACK ? SAME : FAR;
    if (found / PALETTE_MOST <= tolerated || count == PALETTE_MOST)
        return found % PALETTE_MOST;
    append(histogram, colour);
    return count;
}

guint8 histogram_place(Histogram *histogram, guint32 colour)
{
    guint known = histogram->count, index = see(histogram, colour);
    Block *block = block_of(histogram, index);
    if (index == known)
        block->place[index % LANES] = place_late_colour(histogram, colour);
    return (guint8)block->place[index % LANES];
}
