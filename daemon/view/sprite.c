#include "daemon/view/sprite.h"

#include <math.h>
#include <string.h>

#include "daemon/view/look.h"

typedef struct {
    Sprite sprite;
    GString *key;
    GList link; /* in `by_use` */
    size_t size;
} Kept;

static GMutex lock; /* for these three */
static GHashTable *by_key;
static GQueue by_use; /* the most recent first */
static size_t kept_size;

/* Painting one. */

typedef struct {
    double left, top, right, bottom;
} Box;

/* Makes the box hold all that lies within `reach` of a point of the motif. */
static void include(Box *box, const Motif *motif, Point point, Point reach)
{
    for (int turns = motif->quarters & 3; turns > 0; turns--) {
        point = (Point){-point.y, point.x};
        reach = (Point){reach.y, reach.x};
    }
    double x = motif->at.x + point.x * motif->scale, y = motif->at.y + point.y * motif->scale;
    double across = fabsf(reach.x * motif->scale), down = fabsf(reach.y * motif->scale);
    *box = (Box){MIN(box->left, x - across), MIN(box->top, y - down), MAX(box->right, x + across),
                 MAX(box->bottom, y + down)};
}

static void include_shape(Box *box, const Motif *motif, const Shape *shape)
{
    float edge = shape->paint.width / 2, radius = shape->radius;
    if (shape->kind == SHAPE_TEXT) { /* no letter is wider than twice the font's size */
        g_autofree char *text = painter_text(shape, motif->locale);
        include(box, motif, shape->at,
                (Point){radius * (float)(g_utf8_strlen(text, -1) + 1), 2 * radius});
    } else if (shape->kind == SHAPE_CIRCLE) {
        include(box, motif, shape->at, (Point){radius + edge, radius + edge});
    } else if (shape->kind == SHAPE_RECT) {
        Point half = {shape->size.x / 2, shape->size.y / 2};
        include(box, motif, (Point){shape->at.x + half.x, shape->at.y + half.y},
                (Point){fabsf(half.x) + edge, fabsf(half.y) + edge});
    }
    for (guint i = 0; i < shape->points; i++)
        include(box, motif, motif->points[shape->first_point + i], (Point){edge, edge});
}

/* The bounds may be too wide. They hold the pixel 0,0. */
static void measure(Sprite *sprite, const Motif *motif)
{
    Box box = {0};
    for (guint i = 0; i < motif->count; i++)
        include_shape(&box, motif, &motif->shapes[i]);
    sprite->left = (int)floor(box.left) - 1;
    sprite->top = (int)floor(box.top) - 1;
    sprite->right = (int)ceil(box.right) + 1;
    sprite->bottom = (int)ceil(box.bottom) + 1;
    if (motif->count == 1 && motif->shapes->kind == SHAPE_TEXT) {
        g_autofree char *text = painter_text(motif->shapes, motif->locale);
        sprite->text_width = painter_text_width(text, motif->shapes->radius * motif->scale);
    }
}

/* Leaves out the empty rows at the top and the bottom. */
static void trim(Sprite *sprite)
{
    guint *starts = sprite->row_starts;
    int first = 0, end = sprite->bottom - sprite->top;
    while (first < end && starts[first + 1] == starts[first])
        first++;
    while (end > first && starts[end - 1] == starts[end])
        end--;
    sprite->row_starts = g_memdup2(starts + first, (size_t)(end - first + 1) * sizeof *starts);
    sprite->bottom = sprite->top + end;
    sprite->top += first;
    g_free(starts);
}

typedef struct {
    GArray *runs, *shades;
    GHashTable *numbers; /* from a colour, painted or coarse, to its place in `shades` plus one */
    const Motif *motif;
} Scan;

/* An ink stays exact. So do the few colours of a grid, which is too faint to bear an error. */
static bool stays_exact(const Motif *motif, guint32 colour)
{
    ShapeKind kind = motif->shapes->kind;
    if (motif->count == 1 && (kind == SHAPE_RECT || kind == SHAPE_LINE))
        return true;
    for (guint i = 0; i < motif->count && colour >> 24 == 255; i++) {
        const Paint *paint = &motif->shapes[i].paint;
        if ((colour & 0xffffff) == look_colour(paint->fill) ||
            (colour & 0xffffff) == look_colour(paint->stroke))
            return true;
    }
    return false;
}

/* Smoothed edges have thousands of colours, and a palette has room for a few hundred. Keeping five
 * bits of each part leaves far fewer to choose from. */
static guint32 coarse(guint32 colour)
{
    guint32 rounded = 0;
    for (int shift = 0; shift < 32; shift += 8)
        rounded |= ((colour >> shift & 255) * 31 + 127) / 255 * 255 / 31 << shift;
    return rounded;
}

/* The shade of a painted colour, plus one. */
static guint number_of(const Scan *scan, guint32 painted)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(scan->numbers, GUINT_TO_POINTER(painted)));
    if (number)
        return number;
    guint32 colour = stays_exact(scan->motif, painted) ? painted : coarse(painted);
    number = GPOINTER_TO_UINT(g_hash_table_lookup(scan->numbers, GUINT_TO_POINTER(colour)));
    if (!number) {
        number = g_array_append_vals(scan->shades, &(Shade){colour}, 1)->len;
        g_assert(number <= G_MAXUINT16);
        g_hash_table_insert(scan->numbers, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(number));
    }
    g_hash_table_insert(scan->numbers, GUINT_TO_POINTER(painted), GUINT_TO_POINTER(number));
    return number;
}

static void scan_row(const Scan *scan, const guint32 *pixels, int left, int width)
{
    for (int start = 0, end = 0; start < width; start = end) {
        while (end < width && pixels[end] == pixels[start])
            end++;
        if (!pixels[start])
            continue;
        Run run = {(gint16)(left + start), (guint16)(end - start),
                   (guint16)(number_of(scan, pixels[start]) - 1)};
        g_array_index(scan->shades, Shade, run.shade).pixels += run.length;
        g_array_append_val(scan->runs, run);
    }
}

/* Returns how many bytes the sprite holds. */
static size_t paint(Sprite *sprite, const Motif *motif)
{
    measure(sprite, motif);
    int width = sprite->right - sprite->left, height = sprite->bottom - sprite->top;
    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_surface_set_device_offset(surface, -sprite->left, -sprite->top);
    painter_paint(surface, motif);
    cairo_surface_flush(surface);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);
    g_assert(pixels && cairo_image_surface_get_stride(surface) == (int)(width * sizeof *pixels));

    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(Run));
    g_autoptr(GArray) shades = g_array_new(false, false, sizeof(Shade));
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    sprite->row_starts = g_new0(guint, height + 1);
    for (int row = 0; row < height; row++) {
        scan_row(&(Scan){runs, shades, numbers, motif}, pixels + (size_t)row * width, sprite->left,
                 width);
        sprite->row_starts[row + 1] = runs->len;
    }
    trim(sprite);
    sprite->runs = g_memdup2(runs->data, runs->len * sizeof(Run));
    sprite->shades = g_memdup2(shades->data, shades->len * sizeof(Shade));
    sprite->shade_count = shades->len;
    return runs->len * sizeof(Run) + shades->len * sizeof(Shade) + (height + 1) * sizeof(guint);
}

/* Keeping them. A key holds all that decides the pixels, so no name has to be trusted. */

static void add_bytes(GString *key, const void *bytes, size_t size)
{
    g_string_append_len(key, bytes, (gssize)size);
}

static void add_shape(GString *key, const Shape *shape, const Motif *motif)
{
    const Paint *paint = &shape->paint;
    guint32 kinds[] = {shape->kind, paint->fill, paint->stroke, paint->dashed, shape->points};
    float sizes[] = {paint->width,  shape->at.x,   shape->at.y,
                     shape->size.x, shape->size.y, shape->radius};
    add_bytes(key, kinds, sizeof kinds);
    add_bytes(key, sizes, sizeof sizes);
    if (shape->points)
        add_bytes(key, motif->points + shape->first_point, shape->points * sizeof(Point));
    if (shape->kind == SHAPE_TEXT) {
        g_autofree char *text = painter_text(shape, motif->locale);
        add_bytes(key, text, strlen(text) + 1);
    }
}

static GString *key_of(const Motif *motif)
{
    GString *key = g_string_sized_new(64 * motif->count);
    float lie[] = {motif->at.x, motif->at.y, motif->scale, (float)motif->quarters};
    add_bytes(key, lie, sizeof lie);
    for (guint i = 0; i < motif->count; i++)
        add_shape(key, &motif->shapes[i], motif);
    return key;
}

static void kept_clear(void *data)
{
    Kept *kept = data;
    g_free(kept->sprite.runs);
    g_free(kept->sprite.row_starts);
    g_free(kept->sprite.shades);
    g_string_free(kept->key, true);
}

void sprite_unref(const Sprite *sprite)
{
    g_atomic_rc_box_release_full((Kept *)sprite, kept_clear);
}

static Kept *find(const GString *key)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!by_key)
        by_key = g_hash_table_new((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal);
    Kept *kept = g_hash_table_lookup(by_key, key);
    if (!kept)
        return NULL;
    g_queue_unlink(&by_use, &kept->link);
    g_queue_push_head_link(&by_use, &kept->link);
    return g_atomic_rc_box_acquire(kept);
}

/* Another thread may have painted the same motif meanwhile. Then that one stays. */
static void keep(Kept *kept)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (g_hash_table_contains(by_key, kept->key))
        return;
    g_hash_table_insert(by_key, kept->key, g_atomic_rc_box_acquire(kept));
    g_queue_push_head_link(&by_use, &kept->link);
    for (kept_size += kept->size; kept_size > SPRITES_MOST_BYTES;) {
        Kept *oldest = g_queue_pop_tail_link(&by_use)->data;
        g_hash_table_remove(by_key, oldest->key);
        kept_size -= oldest->size;
        sprite_unref(&oldest->sprite);
    }
}

const Sprite *sprite_get(const Motif *motif)
{
    g_autoptr(GString) key = key_of(motif);
    Kept *kept = find(key);
    if (kept)
        return &kept->sprite;
    kept = g_atomic_rc_box_new0(Kept);
    kept->size = sizeof *kept + key->allocated_len + paint(&kept->sprite, motif);
    kept->key = g_steal_pointer(&key);
    kept->link.data = kept;
    keep(kept);
    return &kept->sprite;
}

size_t sprites_size(void)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return kept_size;
}
