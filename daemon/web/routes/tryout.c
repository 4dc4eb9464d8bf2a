/* Trying moves out. The page keeps all it knows in its query, so every step is a plain link:
 *   from        how many of the game's events come first; without it, all of them
 *   line        the tried moves, joined by ";"
 *   at          how many of those are on the table; without it, all of them
 *   bot, seat   in a finished game: who answers, and the seat that the asker plays */
#include "daemon/query/tryout.h"
#include "daemon/model/member.h"
#include "daemon/query/advance.h"
#include "daemon/view/board.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/move_list_board.h"

/* Each listed move is a link that holds the whole line, so only those nearby are listed. */
enum { MOVES_LISTED = 12 };

typedef struct {
    Request *request;
    const Tryout *tryout;
    char *line; /* all of it, as move_list_text gives it */
    guint at, count;
} Shown;

static json_t *number_text(gint64 number)
{
    return json_sprintf("%" G_GINT64_FORMAT, number);
}

static void keep(json_t *kept, const char *name, json_t *value)
{
    json_array_append_new(kept, json_pack("{s:s, s:o}", "name", name, "value", value));
}

/* [{name, value}]: the query of a page with this line, and without a bot. */
static json_t *line_query(const Request *request, int from, const char *line)
{
    json_t *kept = json_array();
    if (request->proof == PROOF_KEY)
        keep(kept, "key", json_string(request->secret));
    keep(kept, "from", number_text(from));
    if (*line)
        keep(kept, "line", json_string(line));
    return kept;
}

/* `at` is negative for the end of the line. */
static json_t *page_query(const Shown *shown, const char *line, int at)
{
    json_t *kept = line_query(shown->request, shown->tryout->from, line);
    if (at >= 0)
        keep(kept, "at", number_text(at));
    if (shown->tryout->bot) {
        keep(kept, "bot", json_string(shown->tryout->bot->name));
        keep(kept, "seat", number_text(shown->tryout->seat));
    }
    return kept;
}

/* Takes over the query. */
static json_t *address(const Request *request, json_t *query)
{
    g_autoptr(GString) url = g_string_new(request->path);
    EACH_ITEM(part, query) {
        g_string_append_printf(url, "%c%s=", part_index ? '&' : '?', field_text(part, "name"));
        g_string_append_uri_escaped(url, field_text(part, "value"), "@,;", false);
    }
    json_decref(query);
    return json_string(url->str);
}

static json_t *query_at(const Shown *shown, guint at)
{
    return page_query(shown, shown->line, at < shown->count ? (int)at : -1);
}

static json_t *link_at(const Shown *shown, guint at)
{
    return address(shown->request, query_at(shown, at));
}

/* The move that already comes next keeps the rest of the line. Another one replaces it. */
static json_t *link_with_move(const Shown *shown, const char *move)
{
    const MoveList *line = shown->tryout->line;
    g_autofree char *made = move_list_text(line, shown->at);
    g_autofree char *longer = g_strconcat(made, shown->at ? ";" : "", move, NULL);
    g_autofree char *next = move_list_text(line, MIN(shown->at + 1, shown->count));
    if (!shown->tryout->bot && g_str_equal(longer, next))
        return link_at(shown, shown->at + 1);
    return address(shown->request, page_query(shown, longer, -1));
}

/* Against a bot, a step passes over its moves to where the asker chooses. */
static bool is_stop(const Shown *shown, guint at)
{
    const Tryout *tryout = shown->tryout;
    return !tryout->bot || !at || at == shown->count ||
           move_list_event(tryout->line, at)->seat == tryout->seat;
}

static guint step(const Shown *shown, int direction)
{
    guint at = shown->at;
    if (at == (direction < 0 ? 0 : shown->count))
        return at;
    do
        at += direction;
    while (!is_stop(shown, at));
    return at;
}

static json_t *listed_moves(const Shown *shown, const json_t *players)
{
    guint last = MIN(shown->count, MAX(shown->at + MOVES_LISTED / 2, MOVES_LISTED));
    guint first = last - MIN(last, MOVES_LISTED);
    json_t *told = move_list_told(shown->tryout->line, first, 0, players);
    while (json_array_size(told) > last - first)
        json_array_remove(told, last - first);
    EACH_ITEM(move, told) {
        guint number = (guint)field_int(move, "number");
        json_object_update_new(move, json_pack("{s:o, s:b}", "url", link_at(shown, number),
                                               "current", number == shown->at));
    }
    return told;
}

/* The line's first move, if the asker could play it in the game now. */
static json_t *playable_move(const Shown *shown)
{
    const GameView *game_view = shown->tryout->game_view;
    if (!shown->count || !game_view_is_on_turn(game_view) ||
        shown->tryout->from != game_view_length(game_view))
        return NULL;
    g_autofree char *move = move_list_text(shown->tryout->line, 1);
    return json_string(move);
}

static json_t *bot_names(const GameView *game_view)
{
    json_t *names = json_array();
    for (const Bot *bot = game_view->kind->bots; game_view->over && bot && bot->name; bot++)
        json_array_append_new(
            names, json_pack("{s:s, s:o}", "name", bot->name, "label", bot_label(bot->name)));
    return names;
}

static json_t *seats_to_choose(const Tryout *tryout, int viewer)
{
    json_t *seats = json_array();
    Status status = play_status(tryout->line->start);
    for (int seat = 1; seat <= status.seats; seat++)
        if (!status.left[seat - 1])
            json_array_append_new(seats, json_pack("{s:i, s:s, s:b}", "seat", seat, "name",
                                                   game_view_name(tryout->game_view, seat),
                                                   "chosen", seat == viewer));
    return seats;
}

static json_t *about_line(const Shown *shown, const Play *now)
{
    const Tryout *tryout = shown->tryout;
    const GameView *game_view = tryout->game_view;
    g_autofree char *made = move_list_text(tryout->line, shown->at);
    return json_pack(
        "{s:I, s:o, s:b, s:b, s:b, s:b, s:i, s:i, s:s, s:i, s:i, s:s?, s:o?, s:o, s:o, s:o, s:s?}",
        "id", (json_int_t)game_view->id, "title", game_kind_title(game_view->kind), "over",
        game_view->over, "alone", tryout->alone, "stale",
        !game_view->over && tryout->from < game_view_length(game_view), "ended",
        !play_status(now).on_turn, "from", tryout->from, "turn",
        play_status(tryout->line->start).turn, "line", shown->line, "at", (int)shown->at, "count",
        (int)shown->count, "mover", game_view_name(game_view, play_status(now).on_turn), "playable",
        playable_move(shown), "bots", bot_names(game_view), "seats",
        seats_to_choose(tryout, tryout_viewer(tryout, now)), "so_far",
        line_query(shown->request, tryout->from, made), "bot",
        tryout->bot ? tryout->bot->name : NULL);
}

static json_t *links(const Shown *shown, const char *ready)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o?}", "first", link_at(shown, 0), "back",
                     link_at(shown, step(shown, -1)), "on", link_at(shown, step(shown, 1)), "last",
                     link_at(shown, shown->count), "clear",
                     address(shown->request, page_query(shown, "", -1)), "confirm",
                     ready && shown->at < MOST_TRIED_MOVES ? link_with_move(shown, ready) : NULL);
}

static json_t *page_of(const Shown *shown)
{
    const Tryout *tryout = shown->tryout;
    g_autofree char *made = move_list_text(tryout->line, shown->at);
    g_autoptr(MoveList) so_far = move_list_new(play_copy(tryout->line->start), made, NULL);
    json_auto_t *players = tryout_players(tryout);
    json_auto_t *here = link_at(shown, shown->at);
    int viewer = tryout_viewer(tryout, so_far->now);
    guint first_news = step(shown, -1);
    json_t *page =
        move_list_board(shown->request, &(MoveListBoard){so_far, viewer, first_news, players,
                                                         json_string_value(here)});
    const char *ready = field_text(json_object_get(page, "board"), "move");
    json_object_update_new(
        page, json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "tryout", about_line(shown, so_far->now),
                        "links", links(shown, ready), "players", move_list_scores(so_far, players),
                        "news", move_list_told(so_far, first_news, viewer, players), "history",
                        listed_moves(shown, players), "kept", query_at(shown, shown->at)));
    return page;
}

static gint64 query_count(Request *request, const char *name)
{
    const char *text = request_query(request, name);
    return text ? input_count(text) : G_MAXINT;
}

static json_t *split_line(const char *line)
{
    json_t *moves = json_array();
    g_auto(GStrv) texts = g_strsplit(line ? line : "", ";", -1);
    for (char **text = texts; *text; text++)
        json_array_append_new(moves, json_string(*text));
    return moves;
}

/* A line that goes wrong, as in a link that was cut short, is shown as far as it is right. */
static json_t *page_data(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    g_autoptr(Tryout) tryout =
        game_view ? tryout_new(game_view, query_count(request, "from"), error) : NULL;
    const char *bot = request_query(request, "bot");
    if (!tryout ||
        (bot && *bot && !tryout_set_bot(tryout, bot, query_count(request, "seat"), error)))
        return NULL;
    json_auto_t *moves = split_line(request_query(request, "line"));
    g_autoptr(GError) fault = NULL;
    tryout_play(tryout, moves, &fault);
    tryout_play_on(tryout);
    guint count = tryout->line->events->len;
    g_autofree char *line = move_list_text(tryout->line, count);
    gint64 at = query_count(request, "at");
    json_t *page = page_of(&(Shown){request, tryout, line, (guint)MIN(at, count), count});
    if (tryout->from == game_view_length(game_view))
        json_object_set_new(page, "advance", game_view_advance_from_tried(game_view, tryout->line));
    json_object_set(page, "fault", refusal_phrase(fault));
    return page;
}

static bool show_page(Request *request, GError **error)
{
    if (!respond_page(request, 200, "pages/tryout.html", page_data(request, error)))
        return false;
    /* Its links lead to every game that could be played. */
    respond_header(request, "X-Robots-Tag", "noindex, nofollow");
    return true;
}

static json_t *try_answer(Request *request, GError **error)
{
    const Params *params = &request->params;
    g_autoptr(GameView) game_view = request_game(request, error);
    g_autoptr(Tryout) tryout =
        game_view ? tryout_new(game_view, params_count(params, "from", G_MAXINT), error) : NULL;
    const char *bot = params_optional(params, "bot");
    if (!tryout || (bot && !tryout_set_bot(tryout, bot, params_count(params, "seat", 0), error)) ||
        !tryout_play(tryout, params_value(params, "moves"), error))
        return NULL;
    tryout_play_on(tryout);
    return tryout_for_api(tryout);
}

const Route routes_tryout[] = {
    {GET, "/games/#/try", NULL, FOR_MEMBERS, KEY_FOR_GAME, .handler = show_page},
    {POST, NULL, "/api/games/#/try", FOR_MEMBERS,
     FIELDS({"moves", FIELD_LIST, REQUIRED}, {"from", FIELD_NUMBER}, {"bot", FIELD_TEXT},
            {"seat", FIELD_NUMBER}),
     .answer = try_answer},
    {0},
};
