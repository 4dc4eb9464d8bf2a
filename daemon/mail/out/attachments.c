#include "daemon/mail/out/attachments.h"

#include <string.h>

#include "daemon/mail/transport/mime_mail.h"
#include "daemon/query/game.h"
#include "daemon/transfer/record_file.h"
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

static json_t *add_picture(GArray *files, const char *name, const Mail *mail, GBytes *png,
                           const Point *size)
{
    if (!png)
        return json_null();
    /* Some clients show a whole thread's pictures by id, so each mail needs its own. */
    MimeFile file = {g_strconcat(name, ".png", NULL), "image/png",
                     g_strdup_printf("%s.%" G_GINT64_FORMAT "@turnpost", name, mail->id), png};
    g_array_append_val(files, file);
    return json_pack("{s:s, s:i, s:i}", "cid", file.content_id, "width", (int)size->x, "height",
                     (int)size->y);
}

static void add_record(GArray *files, const GameView *game_view)
{
    json_auto_t *record = game_view_record(game_view, NULL);
    if (!record)
        return;
    MimeFile file = {g_strdup_printf("game-%" G_GINT64_FORMAT ".json", game_view->id),
                     "application/json", NULL, record_file_write(record)};
    g_array_append_val(files, file);
}

void attachments_add(GArray *files, json_t *context, const char *markup, const Mail *mail,
                     const GameView *game_view, const Scene *scene, const Locale *locale)
{
    static const char *const PICTURES[] = {[PANEL_TABLE] = "table", [PANEL_HAND] = "hand"};
    g_autoptr(Canvas) canvas = game_view_draw(game_view, scene);
    for (PanelRole role = 0; role < G_N_ELEMENTS(PICTURES); role++) {
        Point size = {0};
        if (asks_for(markup, PICTURES[role]))
            json_object_set_new(context, PICTURES[role],
                                add_picture(files, PICTURES[role], mail,
                                            picture_png(canvas, role, locale, &size), &size));
    }
    if (asks_for(markup, "record"))
        add_record(files, game_view);
}
