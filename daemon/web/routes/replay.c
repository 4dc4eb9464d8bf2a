/* Stepping through a finished game, its review and its record. */
#include "daemon/query/replay.h"
#include "daemon/query/bot_names.h"
#include "daemon/query/game.h"
#include "daemon/query/game_json.h"
#include "daemon/transfer/record_file.h"
#include "daemon/view/chart.h"
#include "daemon/view/picture.h"
#include "daemon/view/template.h"
#include "daemon/web/board_request.h"
#include "daemon/web/dispatch.h"

/* [{name, pictures}]. The mover's shows which tiles the move took from it. */
static json_t *hands(const GameView *game_view, const Moment *moment, const Move *shown,
                     const Locale *locale)
{
    json_t *all = json_array();
    for (int seat = 1; game_view->kind->traits & GAME_HAS_HANDS && seat <= game_view->status.seats;
         seat++) {
        bool moves = shown && moment->event->event.seat == seat;
        g_autoptr(Canvas) canvas = canvas_new();
        game_view->kind->draw(moment->views[seat], &(Scene){.pending = moves ? shown : NULL},
                              canvas);
        g_autofree char *prefix = g_strdup_printf("s%d-", seat);
        json_array_append_new(all,
                              json_pack("{s:s, s:b, s:o}", "name", game_view_name(game_view, seat),
                                        "moves", moves, "pictures",
                                        picture_for_page(canvas, &(SvgPage){prefix}, locale)));
    }
    return all;
}

static json_t *board(Request *request, const GameView *game_view, const Moment *moment,
                     const Move *shown, const char *url)
{
    BoardView board = {game_view->kind,
                       moment->views[0],
                       {.pending = shown},
                       url,
                       shown ? game_view_name(game_view, moment->event->event.seat) : NULL};
    return board_for_request(request, board);
}

static json_t *marked_history(const GameView *game_view, const json_t *review)
{
    json_t *history = game_view_history(game_view, G_MAXUINT);
    EACH_ITEM(line, history)
        json_object_set_new(line, "marked",
                            json_boolean(review_mark(review, field_int(line, "number"))));
    return history;
}

/* Each link to a move is this and its number. */
static char *link_to_moves(const Request *request)
{
    if (request->proof == PROOF_KEY)
        return g_strconcat(request->path, "?key=", request->secret, "&move=", NULL);
    return g_strconcat(request->path, "?move=", NULL);
}

static json_t *replay_page(Request *request, const GameView *game_view, const Moment *moment,
                           const json_t *review, bool trying)
{
    g_autofree char *to_move = link_to_moves(request);
    g_autofree char *url =
        g_strdup_printf("%s%d%s", to_move, moment->number, trying ? "&better=1" : "");
    const Move *shown = moment_move(moment);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:s, s:O, s:O?, s:b}", "game",
                     game_view_for_page(game_view), "moment", moment_position(game_view, moment),
                     "board", board(request, game_view, moment, shown, url), "hands",
                     hands(game_view, moment, shown, &request->locale), "history",
                     marked_history(game_view, review), "chat", game_view_chat(game_view, G_MAXINT),
                     "chart",
                     score_chart(query_name_bots_among(game_view->tx, request->locale.language,
                                                       game_view_score_lines(game_view)),
                                 &request->locale),
                     "to_move", to_move, "review", review, "mark",
                     review_mark(review, moment->number), "trying", trying);
}

static json_t *page_data(Request *request, GError **error)
{
    const char *wanted = request_query(request, "move");
    gint64 number = wanted ? input_count(wanted) : G_MAXINT;
    g_autoptr(GameView) game_view = request_game(request, error);
    json_auto_t *review = game_view ? game_view_review(game_view, error) : NULL;
    const char *better =
        request_query(request, "better") ? field_text(review_mark(review, number), "better") : NULL;
    g_autoptr(Moment) moment = review ? game_view_moment(game_view, number, better, error) : NULL;
    return moment ? replay_page(request, game_view, moment, review, better != NULL) : NULL;
}

/* Its status says whether the review is still being made. */
static bool show_review(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    json_t *review = game_view ? game_view_review(game_view, error) : NULL;
    return review && respond_json(request, field_flag(review, "ready") ? 200 : 202, review);
}

static json_t *record_answer(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    return game_view ? game_view_record(game_view, error) : NULL;
}

static bool download_record(Request *request, GError **error)
{
    json_auto_t *record = record_answer(request, error);
    g_autofree char *name = g_strdup_printf("game-%" G_GINT64_FORMAT ".json", request_id(request));
    return record && respond_download(request, "application/json", name, record_file_write(record));
}

static bool show_schema(Request *request, GError **error)
{
    return respond_bytes(request, "application/schema+json",
                         template_file("schema/record.schema.json"));
}

static const Page REPLAY = {"pages/replay.html", page_data};

const Route routes_replay[] = {
    {GET, "/games/#/replay", NULL, FOR_READERS, KEY_FOR_GAME, .page = &REPLAY},
    {GET, NULL, "/api/games/#/review", FOR_READERS, .handler = show_review},
    {GET, NULL, "/api/games/#/record", FOR_READERS, .answer = record_answer},
    {GET, "/games/#/record.json", NULL, FOR_READERS, KEY_FOR_GAME, .handler = download_record},
    {GET, NULL, "/api/record.schema.json", FOR_ANYONE, .handler = show_schema},
    {0},
};
