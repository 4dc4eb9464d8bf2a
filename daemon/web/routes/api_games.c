/* The JSON API: starting, finding and reading games. */
#include "daemon/query/archive.h"
#include "daemon/query/game.h"
#include "daemon/query/game_json.h"
#include "daemon/query/replay.h"
#include "daemon/web/api_fields.h"
#include "daemon/web/paging.h"

enum { PAGE_SIZE = 50 };

static bool create_game(Request *request, GError **error)
{
    GamePlan plan = {0};
    json_t *names = NULL;
    if (!api_read_plan(request, &plan, error) ||
        !request_json_member(request, "players", JSON_ARRAY, true, &names, error))
        return false;
    WriteTx tx = request_write(request);
    Id id = write_needs_organiser(&tx, error) && api_seat_opponents(&tx, names, &plan, error)
                ? club_start(&tx, &plan, error)
                : 0;
    return write_end(&tx, id != 0, error) && api_respond_game(request, 201, id, error);
}

static bool show_game(Request *request, GError **error)
{
    return api_respond_game(request, 200, request_id(request), error);
}

static bool show_events(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    return game_view &&
           respond_json(request, 200, json_pack("{s:o}", "events", game_view_events(game_view)));
}

static bool show_record(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    return game_view && respond_json(request, 200, game_view_record(game_view, error));
}

static bool show_review(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    json_t *review = game_view ? game_view_review(game_view, error) : NULL;
    return review && respond_json(request, field_flag(review, "ready") ? 200 : 202, review);
}

static bool read_filter(Request *request, const json_t *wanted, GameFilter *filter, GError **error)
{
    const char *status = field_text(wanted, "status"), *player = field_text(wanted, "player");
    *filter = (GameFilter){.kind = field_text(wanted, "game"),
                           .before = input_count(field_text(wanted, "before")),
                           .most = PAGE_SIZE + 1};
    if (g_strcmp0(status, "playing") == 0)
        filter->status = GAMES_PLAYING;
    else if (g_strcmp0(status, "finished") == 0)
        filter->status = GAMES_FINISHED;
    else if (status)
        return refuse(error, REFUSED_UNREADABLE, "web.bad_status", NULL);
    if (filter->kind && !game_kind_find(filter->kind, error))
        return false;
    filter->player = player ? db_name_holder(request_read(request)->db, player) : 0;
    return !player || filter->player ||
           refuse(error, REFUSED_NOT_FOUND, "member.not_found", "{s:s}", "name", player);
}

static bool check_no_archive_filter(Request *request, const json_t *known, GError **error)
{
    json_auto_t *wanted = request_filters(request, ARCHIVE_FILTERS);
    for (const char *const *name = ARCHIVE_FILTERS; *name; name++)
        if (field_text(wanted, *name) && !field_text(known, *name))
            return refuse(error, REFUSED_UNREADABLE, "archive.elsewhere", "{s:s}", "name", *name);
    return true;
}

/* Takes them out, and returns their ids. */
static json_t *set_damaged_apart(json_t *games)
{
    json_t *ids = json_array();
    for (size_t i = json_array_size(games); i-- > 0;) {
        const json_t *game = json_array_get(games, i);
        if (!field_flag(game, "damaged"))
            continue;
        json_array_insert(ids, 0, json_object_get(game, "id"));
        json_array_remove(games, i);
    }
    return ids;
}

static bool list_games(Request *request, GError **error)
{
    json_auto_t *wanted =
        request_filters(request, (const char *[]){"status", "player", "game", NULL});
    GameFilter filter = {0};
    if (!check_no_archive_filter(request, wanted, error) ||
        !read_filter(request, wanted, &filter, error))
        return false;
    json_t *games = query_games(request_read(request), &filter, error);
    if (!games)
        return false;
    bool more = json_array_remove(games, PAGE_SIZE) == 0;
    g_autofree char *last =
        g_strdup_printf("%" G_GINT64_FORMAT, field_int(json_array_get(games, PAGE_SIZE - 1), "id"));
    return respond_json(request, 200,
                        json_pack("{s:o, s:o, s:o}", "games", games, "damaged",
                                  set_damaged_apart(games), "next",
                                  request_next_page(request, wanted, more ? last : NULL)));
}

const Route routes_api_games[] = {
    {"POST", "/api/games", FOR_ORGANISERS, create_game},
    {"GET", "/api/games", FOR_READERS, list_games},
    {"GET", "/api/games/#", FOR_READERS, show_game},
    {"GET", "/api/games/#/events", FOR_READERS, show_events},
    {"GET", "/api/games/#/record", FOR_READERS, show_record},
    {"GET", "/api/games/#/review", FOR_READERS, show_review},
    {NULL},
};
