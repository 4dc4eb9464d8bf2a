/* The list of the club's running games. Programs get it from GET /api/games?status=playing. */
#include "daemon/query/watch.h"
#include "daemon/web/dispatch.h"

enum { PAGE_SIZE = 50 };

static json_t *page_data(Request *request, GError **error)
{
    json_auto_t *wanted = request_filters(request, (const char *[]){NULL});
    Id before = input_count(field_text(wanted, "before"));
    json_t *games = query_running_games(request_read(request), before, PAGE_SIZE + 1, error);
    if (!games)
        return NULL;
    bool more = json_array_remove(games, PAGE_SIZE) == 0;
    g_autofree char *last =
        g_strdup_printf("%" G_GINT64_FORMAT, field_int(json_array_get(games, PAGE_SIZE - 1), "id"));
    return json_pack("{s:o, s:o}", "games", games, "next",
                     request_next_page(request, wanted, more ? last : NULL));
}

static const Page WATCH = {"pages/watch.html", page_data};

const Route routes_watch[] = {
    {GET, "/games", NULL, FOR_READERS, .page = &WATCH},
    {0},
};
