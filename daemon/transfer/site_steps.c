#include "daemon/transfer/site_steps.h"

#include "daemon/query/replay.h"
#include "daemon/view/board.h"
#include "daemon/view/picture.h"
#include "daemon/view/template.h"

typedef struct {
    const GameView *game_view;
    const Locale *locale;
    Canvas *canvas; /* one for all pictures, so that it gathers their symbols */
    GOutputStream *out;
} Steps;

/* `role` names one of picture_for_page's lists. `move` may be NULL. */
static json_t *draw(const Steps *steps, const View *view, const Move *move, const char *role)
{
    steps->game_view->kind->draw(view, &(Scene){.pending = move, .step = BOARD_ALL_STEPS},
                                 steps->canvas);
    json_auto_t *pictures = picture_for_page(steps->canvas, NULL, steps->locale);
    g_array_set_size(steps->canvas->panels, 0);
    return json_incref(json_object_get(pictures, role));
}

/* The mover's shows which tiles the move took from it. */
static json_t *hands(const Steps *steps, const Moment *moment)
{
    const GameView *game_view = steps->game_view;
    json_t *all = json_array();
    for (int seat = 1; game_view->kind->traits & GAME_HAS_HANDS && seat <= game_view->status.seats;
         seat++) {
        const Move *move = moment->shown.seat == seat ? moment_move(moment) : NULL;
        json_array_append_new(all, json_pack("{s:s, s:o}", "name", game_view_name(game_view, seat),
                                             "pictures",
                                             draw(steps, moment->views[seat], move, "hands")));
    }
    return all;
}

static json_t *moment_for_page(const Steps *steps, const Moment *moment)
{
    const Move *move = moment_move(moment);
    const View *view = moment->views[0];
    json_t *shown = moment_position(steps->game_view, moment);
    json_object_update_new(
        shown, json_pack("{s:o, s:o, s:o?}", "tables", draw(steps, view, move, "tables"), "hands",
                         hands(steps, moment), "told",
                         move ? steps->game_view->kind->tell_move(view, move) : NULL));
    return shown;
}

static bool write_moment(const Steps *steps, const json_t *shown, GError **error)
{
    g_autoptr(GString) html = template_render("parts/site-moment.html", shown, steps->locale);
    gsize size = field_flag(shown, "last") ? html->len : html->len + 1; /* with its NUL */
    return g_output_stream_write_all(steps->out, html->str, size, NULL, NULL, error);
}

/* Returns the last. */
static json_t *write_moments(const Steps *steps, GError **error)
{
    for (int number = 0;; number++) {
        g_autoptr(Moment) moment = game_view_moment(steps->game_view, number, NULL, error);
        json_auto_t *shown = moment ? moment_for_page(steps, moment) : NULL;
        if (!shown || !write_moment(steps, shown, error))
            return NULL;
        if (number == moment->count)
            return json_incref(shown);
    }
}

/* A position is so like the one before it that compressing leaves little but the difference. */
json_t *site_steps(const GameView *game_view, const Locale *locale, GError **error)
{
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 9);
    g_autoptr(GOutputStream) out = g_converter_output_stream_new(memory, G_CONVERTER(gzip));
    g_autoptr(Canvas) canvas = canvas_new();
    json_auto_t *last = write_moments(&(Steps){game_view, locale, canvas, out}, error);
    if (!last || !g_output_stream_close(out, NULL, error))
        return NULL;
    GMemoryOutputStream *written = G_MEMORY_OUTPUT_STREAM(memory);
    g_autofree char *packed = g_base64_encode(g_memory_output_stream_get_data(written),
                                              g_memory_output_stream_get_data_size(written));
    json_auto_t *pictures = picture_for_page(canvas, NULL, locale);
    return json_pack("{s:O, s:s, s:O}", "last", last, "packed", packed, "symbols",
                     json_object_get(pictures, "symbols"));
}
