#include "daemon/mail/out/attachments.h"

#include <string.h>

#include "daemon/mail/transport/mime_mail.h"
#include "daemon/transfer/record_file.h"
#include "daemon/view/calendar.h"
#include "daemon/view/picture.h"

static void clear_file(void *data)
{
    MimeFile *file = data;
    g_free((char *)file->name);
    g_free((char *)file->content_id);
    g_bytes_unref(file->bytes);
}

GArray *attachments_new(void)
{
    GArray *files = g_array_new(false, false, sizeof(MimeFile));
    g_array_set_clear_func(files, clear_file);
    return files;
}

static bool asks_for(const char *markup, const char *name)
{
    g_autofree char *comment = g_strconcat("<!--attach ", name, "-->", NULL);
    return strstr(markup, comment);
}

static json_t *add_png(const Attaching *to, const char *name, GBytes *png, Point size)
{
    if (!png)
        return json_null();
    /* Some clients show a whole thread's pictures by id, so each mail needs its own. */
    MimeFile file = {g_strconcat(name, ".png", NULL), "image/png",
                     g_strdup_printf("%s.%" G_GINT64_FORMAT "@turnpost", name, to->mail->id), png};
    g_array_append_val(to->files, file);
    return json_pack("{s:s, s:i, s:i, s:n}", "cid", file.content_id, "width", (int)size.x, "height",
                     (int)size.y, "title");
}

static json_t *add_panels(const Attaching *to, const char *name, const Canvas *canvas,
                          PanelRole role)
{
    Point size = {0};
    GBytes *png = picture_mail_png(canvas, role, to->locale, &size);
    return add_png(to, name, png, size);
}

static int count_tables(const Canvas *canvas)
{
    int count = 0;
    for (guint i = 0; i < canvas->panels->len; i++)
        count += g_array_index(canvas->panels, Panel, i).role == PANEL_TABLE;
    return count;
}

static json_t *add_crops(const Attaching *to, const char *name, const Canvas *canvas,
                         const GArray *crops)
{
    json_t *pictures = json_array();
    for (guint i = 0; i < crops->len; i++) {
        const Crop *crop = &g_array_index(crops, Crop, i);
        g_autofree char *numbered = g_strdup_printf("%s-%u", name, i + 1);
        Point size = {0};
        GBytes *png = picture_crop_png(canvas, crop, to->locale, &size);
        json_t *picture = add_png(to, numbered, png, size);
        if (count_tables(canvas) > 1)
            json_object_set(picture, "title", crop->panel->title);
        json_array_append_new(pictures, picture);
    }
    return pictures;
}

static Canvas *draw(const GameView *game_view, const Move *pending)
{
    g_autoptr(GArray) news = game_view_news_moves(game_view);
    Scene scene = pending ? (Scene){.pending = pending, .step = G_MAXINT}
                          : (Scene){(void *)news->data, (int)news->len};
    scene.names_squares = !game_view->over;
    return game_view_draw(game_view, &scene);
}

static json_t *add_parts(const Attaching *to, const Canvas *canvas, const Move *pending)
{
    if (crop_whole_is_legible(canvas))
        return json_null();
    g_autoptr(GArray) crops = pending ? crop_close_ups(canvas) : crop_strips(canvas);
    return add_crops(to, "part", canvas, crops);
}

/* A move that leaves the table as it is, such as a swap, is shown in the hand. */
static json_t *add_choice(const Attaching *to, const Move *move, size_t number)
{
    g_autoptr(Canvas) canvas = draw(to->game_view, move);
    g_autoptr(GArray) crops = crop_close_ups(canvas);
    g_autofree char *name = g_strdup_printf("choice-%zu", number);
    if (crops->len)
        return add_crops(to, name, canvas, crops);
    json_t *hand = add_panels(to, name, canvas, PANEL_HAND);
    return json_is_null(hand) ? hand : json_pack("[o]", hand);
}

static void add_choices(const Attaching *to, const json_t *fits)
{
    EACH_ITEM(fit, fits) {
        Move move = {0};
        if (game_view_read_move(to->game_view, field_text(fit, "move"), &move, NULL))
            json_object_set_new(fit, "pictures", add_choice(to, &move, fit_index + 1));
    }
}

static void add_record(const Attaching *to)
{
    json_auto_t *record = game_view_record(to->game_view, NULL);
    if (!record)
        return;
    MimeFile file = {g_strdup_printf("game-%" G_GINT64_FORMAT ".json", to->game_view->id),
                     "application/json", NULL, record_file_write(record)};
    g_array_append_val(to->files, file);
}

void attachments_add(const Attaching *to, json_t *context, const char *markup, const Move *pending)
{
    bool shows = asks_for(markup, "table") || asks_for(markup, "hand") || asks_for(markup, "parts");
    g_autoptr(Canvas) canvas = shows ? draw(to->game_view, pending) : NULL;
    if (asks_for(markup, "table"))
        json_object_set_new(context, "table", add_panels(to, "table", canvas, PANEL_TABLE));
    if (asks_for(markup, "hand"))
        json_object_set_new(context, "hand", add_panels(to, "hand", canvas, PANEL_HAND));
    if (asks_for(markup, "parts"))
        json_object_set_new(context, "parts", add_parts(to, canvas, pending));
    if (asks_for(markup, "choices"))
        add_choices(to, json_object_get(context, "fits"));
    if (asks_for(markup, "record"))
        add_record(to);
}

void attachments_add_figures(const Attaching *to, const GPtrArray *figures)
{
    for (guint i = 0; i < figures->len; i++) {
        g_autofree char *name = g_strdup_printf("figure-%u", i + 1);
        json_decref(add_png(to, name, g_bytes_ref(figures->pdata[i]), (Point){0}));
    }
}

void attachments_add_data(GArray *files, const json_t *data)
{
    char *text = json_dumps(data, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    MimeFile file = {g_strdup("my-data.json"), "application/json", NULL,
                     g_bytes_new_take(text, strlen(text))};
    g_array_append_val(files, file);
}

void attachments_add_agenda_item(GArray *files, const Club *club, const json_t *item)
{
    json_auto_t *items = json_pack("[O]", item);
    MimeFile file = {g_strdup("agenda.ics"), "text/calendar; charset=utf-8", NULL,
                     calendar_write(club->settings->club.name, club->url, items)};
    g_array_append_val(files, file);
}
