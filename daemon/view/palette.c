#include "daemon/view/palette.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* A colour that the drawing has. */
typedef struct {
    guint32 colour;
    float weight; /* at first its pixels; then how much an error in it matters */
    int error;    /* its distance to the nearest colour in the palette... */
    guint8 place; /* ...which is this one */
} Seen;

/* Neighbours of one colour. Drawings have few of these for their size. */
typedef struct {
    guint32 seen, length;
} Run;

struct Histogram {
    GArray *seen, *runs;
    GHashTable *numbers; /* from a colour to its place in `seen`, plus one */
    guint next_run;      /* the first that histogram_read has not used up */
};

Histogram *histogram_new(void)
{
    Histogram *histogram = g_new(Histogram, 1);
    *histogram = (Histogram){g_array_new(false, false, sizeof(Seen)),
                             g_array_new(false, false, sizeof(Run)), g_hash_table_new(NULL, NULL)};
    return histogram;
}

void histogram_free(Histogram *histogram)
{
    g_array_unref(histogram->seen);
    g_array_unref(histogram->runs);
    g_hash_table_unref(histogram->numbers);
    g_free(histogram);
}

static guint number_of(const Histogram *histogram, guint32 colour)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(histogram->numbers, GUINT_TO_POINTER(colour)));
}

static guint32 see(Histogram *histogram, guint32 colour)
{
    guint number = number_of(histogram, colour);
    if (!number) {
        Seen seen = {colour, .error = G_MAXINT};
        number = g_array_append_val(histogram->seen, seen)->len;
        g_hash_table_insert(histogram->numbers, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static size_t run_end(const guint32 *pixels, size_t start, size_t count)
{
    enum { LEAP = 8 };
    size_t end = start + 1;
    while (end + LEAP <= count &&
           memcmp(pixels + end - 1, pixels + end, LEAP * sizeof *pixels) == 0)
        end += LEAP;
    while (end < count && pixels[end] == pixels[start])
        end++;
    return end;
}

void histogram_add(Histogram *histogram, const guint32 *pixels, size_t count)
{
    for (size_t start = 0; start < count;) {
        Run run = {see(histogram, pixels[start] & 0xffffff),
                   (guint32)(run_end(pixels, start, count) - start)};
        g_array_index(histogram->seen, Seen, run.seen).weight += (float)run.length;
        g_array_append_val(histogram->runs, run);
        start += run.length;
    }
}

static void weigh_colours(Histogram *histogram)
{
    /* By pixels alone, the edges of a lone small shape would get no colours of their own. */
    for (guint i = 0; i < histogram->seen->len; i++) {
        Seen *seen = &g_array_index(histogram->seen, Seen, i);
        seen->weight = sqrtf(seen->weight);
    }
}

/* Squared, and weighed as the eye does: green most. */
static int distance(guint32 a, guint32 b)
{
    int red = (int)(a >> 16) - (int)(b >> 16);
    int green = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    int blue = (int)(a & 255) - (int)(b & 255);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

/* Returns the colour that the palette now serves worst, or NULL if it has them all. */
static const Seen *admit(Palette *palette, GArray *all, guint32 colour)
{
    const Seen *worst = NULL;
    float most_harm = 0;
    for (guint i = 0; i < all->len; i++) {
        Seen *seen = &g_array_index(all, Seen, i);
        int error = distance(seen->colour, colour);
        if (error < seen->error) {
            seen->error = error;
            seen->place = (guint8)palette->count;
        }
        if (seen->weight * (float)seen->error > most_harm) {
            most_harm = seen->weight * (float)seen->error;
            worst = seen;
        }
    }
    palette->colours[palette->count++] = colour;
    return worst;
}

Palette histogram_choose(Histogram *histogram, const GArray *exact)
{
    weigh_colours(histogram);
    Palette palette = {0};
    const Seen *worst = (const Seen *)histogram->seen->data;
    for (guint i = 0; i < exact->len && palette.count < PALETTE_MOST; i++) {
        guint number = number_of(histogram, g_array_index(exact, guint32, i));
        const Seen *seen = number ? &g_array_index(histogram->seen, Seen, number - 1) : NULL;
        if (seen && seen->error > 0)
            worst = admit(&palette, histogram->seen, seen->colour);
    }
    while (worst && palette.count < PALETTE_MOST)
        worst = admit(&palette, histogram->seen, worst->colour);
    return palette;
}

void histogram_read(Histogram *histogram, guint8 *places, size_t count)
{
    while (count) {
        Run *run = &g_array_index(histogram->runs, Run, histogram->next_run);
        size_t length = MIN(count, run->length);
        memset(places, g_array_index(histogram->seen, Seen, run->seen).place, length);
        places += length;
        count -= length;
        run->length -= length;
        histogram->next_run += !run->length;
    }
}
