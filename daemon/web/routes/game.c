/* Games: starting, finding, reading and playing them. */
#include "daemon/club/game.h"
#include "daemon/club/clock.h"
#include "daemon/club/feedback.h"
#include "daemon/club/start.h"
#include "daemon/query/advance.h"
#include "daemon/query/archive.h"
#include "daemon/query/feedback.h"
#include "daemon/query/game.h"
#include "daemon/query/game_json.h"
#include "daemon/query/mail.h"
#include "daemon/query/member.h"
#include "daemon/query/replay.h"
#include "daemon/query/tryout.h"
#include "daemon/view/picture.h"
#include "daemon/web/board_request.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/game_page.h"
#include "engine/play.h"

enum { PAGE_SIZE = 50 };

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
    filter->player = player ? query_player_named(request_read(request), player, error) : 0;
    return !player || filter->player;
}

static bool check_no_archive_filter(Request *request, const json_t *known, GError **error)
{
    json_auto_t *wanted = request_filters(request, ARCHIVE_FILTERS);
    for (const char *const *name = ARCHIVE_FILTERS; *name; name++)
        if (field_text(wanted, *name) && !field_text(known, *name))
            return refuse(error, REFUSED_UNREADABLE, "archive.elsewhere", "{s:s}", "name", *name);
    return true;
}

/* Takes the damaged games out of the list, and returns their ids. */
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

static json_t *games_answer(Request *request, GError **error)
{
    json_auto_t *wanted =
        request_filters(request, (const char *[]){"status", "player", "game", NULL});
    GameFilter filter = {0};
    if (!check_no_archive_filter(request, wanted, error) ||
        !read_filter(request, wanted, &filter, error))
        return NULL;
    json_t *games = query_games(request_read(request), &filter, error);
    if (!games)
        return NULL;
    bool more = json_array_remove(games, PAGE_SIZE) == 0;
    g_autofree char *last =
        g_strdup_printf("%" G_GINT64_FORMAT, field_int(json_array_get(games, PAGE_SIZE - 1), "id"));
    return json_pack("{s:o, s:o, s:o}", "games", games, "damaged", set_damaged_apart(games), "next",
                     request_next_page(request, wanted, more ? last : NULL));
}

/* Older moves and chat are behind a link, so that a long game's page stays small. */
enum { MOVES_SHOWN = 8, CHAT_LINES_SHOWN = 8, CHAT_BYTES_SHOWN = 1200 };

/* The address that every link on the page adds to. */
static char *page_url(Request *request, const GameView *game_view)
{
    g_autofree char *path = g_strdup_printf("/games/%" G_GINT64_FORMAT, game_view->id);
    return request->proof == PROOF_KEY ? url_with(path, "key", request->secret)
                                       : g_steal_pointer(&path);
}

static json_t *present_board(Request *request, const GameView *game_view, const char *url)
{
    g_autoptr(GArray) news = game_view_news_moves(game_view);
    const char *draft = built_of_request(request).draft;
    Scene scene = {(void *)news->data, (int)news->len};
    if (game_view_is_on_turn(game_view))
        scene.draft = draft ? draft : "";
    g_autoptr(GPtrArray) before = draft ? NULL : game_view_before_news(game_view);
    json_t *board = board_for_request(request, (BoardView){game_view->kind, game_view->view, scene,
                                                           url, .before_marked = before});
    json_object_set_new(board, "present", json_true());
    return board;
}

static json_t *preview_board(Request *request, const GameView *game_view, const char *url,
                             const Move *move)
{
    g_autofree char *canonical = move_text(game_view->kind, move, MOVE_CANONICAL);
    g_autofree char *own_url = url_with(url, "move", canonical);
    json_t *board = board_for_request(
        request, (BoardView){game_view->kind, game_view->view, {.pending = move}, own_url});
    json_object_update_new(board, json_pack("{s:s, s:b}", "move", canonical, "previews", true));
    return board;
}

/* NULL unless the query names a move of this game. */
static json_t *earlier_board(Request *request, const GameView *game_view, const char *url)
{
    const char *number = request_query(request, "event");
    Event event = {0};
    g_autofree View *before =
        number ? game_view_before_move(game_view, input_count(number), &event) : NULL;
    if (!before)
        return NULL;
    g_autofree char *with_built = built_url(built_of_request(request), url);
    g_autofree char *own_url = url_with(with_built, "event", number);
    json_t *board = board_for_request(request, (BoardView){game_view->kind,
                                                           before,
                                                           {.pending = &event.move},
                                                           own_url,
                                                           game_view_name(game_view, event.seat)});
    json_object_set_new(board, "earlier", json_true());
    return board;
}

static json_t *choose_board(Request *request, const GameView *game_view, const char *url,
                            const Move *preview)
{
    json_t *earlier = earlier_board(request, game_view, url);
    if (earlier)
        return earlier;
    return preview ? preview_board(request, game_view, url, preview)
                   : present_board(request, game_view, url);
}

/* Returns whether anything was left out. */
static bool shorten_chat(json_t *chat)
{
    size_t count = json_array_size(chat), kept = 0, bytes = 0;
    for (; kept < MIN(count, CHAT_LINES_SHOWN); kept++) {
        bytes += strlen(field_text(json_array_get(chat, count - 1 - kept), "text"));
        if (kept && bytes > CHAT_BYTES_SHOWN)
            break;
    }
    while (json_array_size(chat) > kept)
        json_array_remove(chat, 0);
    return kept < count;
}

static json_t *lists(Request *request, const GameView *game_view)
{
    bool all = request_query(request, "all");
    json_t *history = game_view_history(game_view, all ? G_MAXUINT : MOVES_SHOWN);
    json_t *chat = game_view_chat(game_view, all ? G_MAXINT : CHAT_LINES_SHOWN + 1);
    const json_t *oldest = json_array_get(history, json_array_size(history) - 1);
    return json_pack("{s:o, s:b, s:o, s:b, s:o}", "history", history, "more_history",
                     field_int(oldest, "number") > 1, "chat", chat, "more_chat",
                     !all && shorten_chat(chat), "new_chat", game_view_new_chat(game_view));
}

static json_t *forms(Request *request, const GameView *game_view)
{
    const char *sent = request_field(request, "note");
    g_autofree char *note = *sent ? g_strdup(sent) : game_view_note(game_view);
    return json_pack("{s:s, s:s, s:s?, s:i, s:s}", "typed", request_field(request, "move"), "said",
                     request_field(request, "text"), "note", note, "longest_note", LONGEST_NOTE,
                     "typed_answer", request_field(request, "answer"));
}

static json_t *built_move(Request *request, const GameView *game_view, const char *url,
                          const Move *preview)
{
    g_autofree char *move = preview ? move_text(game_view->kind, preview, MOVE_CANONICAL) : NULL;
    const char *draft = game_view_is_on_turn(game_view) ? built_of_request(request).draft : NULL;
    return built_for_page((Built){draft, move}, url);
}

/* The query string says what is on the board: a `draft`, or the earlier move `event`, at a `step`.
 * `preview` is a move to show in their place, or NULL. */
static json_t *game_page(Request *request, const GameView *game_view, const Move *preview)
{
    g_autofree char *url = page_url(request, game_view);
    g_autofree char *more = g_strconcat(url, strchr(url, '?') ? "&" : "?", NULL);
    g_autofree char *pulse = game_view_version(game_view);
    const char *after = request->proof == PROOF_KEY ? NULL : request_query(request, "after");
    json_t *page = json_pack(
        "{s:o, s:o, s:s, s:s, s:s?, s:o?}", "game", game_view_for_page(game_view), "board",
        choose_board(request, game_view, url, preview), "here", url, "here_with", more, "pulse",
        pulse, "after", after ? query_last_own_move(game_view->tx, input_count(after)) : NULL);
    json_object_set_new(page, "built", built_move(request, game_view, url, preview));
    json_object_update_new(page, lists(request, game_view));
    json_object_update_new(page, forms(request, game_view));
    json_object_set_new(page, "may_try",
                        json_boolean(!game_view->over && tryout_is_allowed(game_view)));
    json_object_set_new(page, "advance", game_view_advance_for_page(game_view));
    if (query_mail_is_paused(game_view->tx))
        json_object_set_new(page, "mail_paused", json_true());
    return page;
}

/* The reason is shown beside the form that was refused, if the page still has that form. */
static json_t *refused_page(Request *request, const GameView *game_view)
{
    const char *built = built_of_request(request).move;
    Move move = {0};
    bool previews = built && game_view_guess_move(game_view, built, &move, NULL);
    json_t *page = game_page(request, game_view, previews ? &move : NULL);
    bool form_is_gone =
        !game_view->seat || (request_is_form(request, "move") && !game_view_is_on_turn(game_view));
    json_object_set_new(page, "refused", json_string(form_is_gone ? "game" : request->route->form));
    return page;
}

/* A move to preview comes from the form or from a link. A link outlives its turn, and then leads
 * to the game as it is. */
static json_t *page_data(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    if (!game_view)
        return NULL;
    if (request->refusal)
        return refused_page(request, game_view);
    bool posted = request_is_form(request, "move");
    const char *typed = posted ? request_field(request, "move") : request_query(request, "move");
    Move move = {0};
    if (typed && game_view_guess_move(game_view, typed, &move, posted ? error : NULL))
        return game_page(request, game_view, &move);
    return posted ? NULL : game_page(request, game_view, NULL);
}

static json_t *events_answer(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    return game_view ? answer_as("events", game_view_events(game_view)) : NULL;
}

static json_t *legal_answer(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    json_t *moves = game_view ? game_view_legal_moves(game_view, error) : NULL;
    return moves ? json_pack("{s:i, s:o}", "turn", game_view->status.turn, "moves", moves) : NULL;
}

static json_t *in_words(Request *request, const json_t *phrases)
{
    json_t *sentences = json_array();
    EACH_ITEM(each, phrases) {
        g_autofree char *sentence = words_say(&request->locale, each);
        json_array_append_new(sentences, json_string(sentence));
    }
    return sentences;
}

static json_t *changes_in_words(Request *request, const json_t *account)
{
    json_t *changes = json_array();
    EACH_ITEM(part, account) {
        EACH_ITEM(change, json_object_get(part, "changes")) {
            g_autofree char *reason =
                words_say(&request->locale, json_object_get(change, "reason"));
            json_array_append_new(
                changes, json_pack("{s:O, s:O, s:s}", "seat", json_object_get(part, "scorer"),
                                   "points", json_object_get(change, "points"), "reason", reason));
        }
    }
    return changes;
}

static json_t *preview_answer(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    Move move = {0};
    if (!game_view ||
        !game_view_read_move(game_view, params_text(&request->params, "move"), &move, error))
        return NULL;
    json_auto_t *told = game_view_preview(game_view, &move);
    return json_pack("{s:s, s:I, s:o, s:o, s:o}", "move", field_text(told, "move"), "points",
                     (json_int_t)field_int(told, "points"), "steps",
                     in_words(request, json_object_get(told, "steps")), "warnings",
                     in_words(request, json_object_get(told, "warnings")), "changes",
                     changes_in_words(request, json_object_get(told, "account")));
}

static json_t *note_answer(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    g_autofree char *note = game_view ? game_view_note(game_view) : NULL;
    return game_view ? json_pack("{s:s}", "note", note ? note : "") : NULL;
}

static bool show_pulse(Request *request, GError **error)
{
    char *pulse = query_game_version(request_read(request), request_id(request), error);
    return pulse && respond_bytes(request, "text/plain", g_bytes_new_take(pulse, strlen(pulse)));
}

/* The pictures show the table, and never a hand. */
static Canvas *draw(Request *request, GError **error)
{
    g_autoptr(GameView) game_view = request_game(request, error);
    return game_view ? game_view_draw(game_view, NULL) : NULL;
}

/* My games names the moment in `at`, so that a browser fetches each picture once for each move. */
static bool show_svg(Request *request, GError **error)
{
    g_autoptr(Canvas) canvas = draw(request, error);
    if (!canvas || !respond_bytes(request, "image/svg+xml",
                                  picture_svg(canvas, PANEL_TABLE, &request->locale)))
        return false;
    if (request_query(request, "at"))
        respond_header(request, "Cache-Control", "private, max-age=86400");
    return true;
}

static bool show_png(Request *request, GError **error)
{
    g_autoptr(Canvas) canvas = draw(request, error);
    return canvas && respond_bytes(request, "image/png",
                                   picture_png(canvas, PANEL_TABLE, &request->locale, &(Point){0}));
}

static bool create(WriteTx *tx, Params *params, GError **error)
{
    GamePlan plan = params_plan(params);
    if (write_needs_organiser(tx, error) &&
        params_seat(tx, params, SEAT_PEOPLE_AND_BOTS, &plan, error))
        params->made = club_start(tx, &plan, error);
    return params->made;
}

/* Only a taught form plays at once. A form from an earlier turn is left for the action to answer.
 */
static bool is_in_own_words(Request *request)
{
    g_autoptr(GameView) game_view = request_game(request, NULL);
    const char *typed = request_field(request, "move");
    if (!game_view || !*typed || !game_view_is_on_turn(game_view) ||
        input_count(request_field(request, "turn")) != game_view->status.turn)
        return false;
    Move move = {0};
    return !game_view->kind->parse_move(typed, &move, NULL) &&
           !game_view_read_move(game_view, typed, &move, NULL);
}

static bool play(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game &&
           club_play(tx, game, params_count(params, "turn", 0), params_text(params, "move"), error);
}

static bool say(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game && club_say(tx, game, params_text(params, "text"), error);
}

static bool give_feedback(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game && club_feedback_answer(tx, game, params_text(params, "answer"), error);
}

static json_t *feedback_answer(Request *request, GError **error)
{
    json_auto_t *own = query_own_feedback(request_read(request), request_id(request));
    return json_pack("{s:s?}", "answer", field_text(own, "answer"));
}

static bool keep_note(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game && club_keep_note(tx, game, params_text(params, "note"), error);
}

static bool resign(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game && club_resign(tx, game, error);
}

static bool agree(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game && club_agree(tx, game, error);
}

static bool play_on(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game && club_play_on(tx, game, error);
}

static bool give_time(WriteTx *tx, Params *params, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, params->id, error);
    return game && club_give_time(tx, game, params_count(params, "turn", 0), error);
}

/* Returns to the game with the move that was being built. */
static bool back_to_game(Request *request, const char *query, const char *fragment)
{
    g_autofree char *page =
        g_strdup_printf("/games/%" G_GINT64_FORMAT "%s", request_id(request), query);
    g_autofree char *url = built_url(built_of_request(request), page);
    return respond_redirect(request, "%s%s", url, fragment);
}

static bool back_to_table(Request *request, GError **error)
{
    return back_to_game(request, "", "");
}

static bool back_to_chat(Request *request, GError **error)
{
    return back_to_game(request, "", "#chat");
}

static bool back_to_notes(Request *request, GError **error)
{
    return back_to_game(request, "?done=noted", "#notes");
}

static bool back_to_clock(Request *request, GError **error)
{
    return back_to_game(request, "?done=given", "");
}

static bool awaits_bot(Request *request)
{
    g_autoptr(GameView) game_view = request_game(request, NULL);
    int seat = game_view ? game_view->status.on_turn : 0;
    return seat && game_view->game->row.seat[seat - 1].bot;
}

/* Goes to the next game in which the player is on turn, unless a bot is about to answer in this
 * one. A mail's key opens no other game. */
static bool go_on_after_move(Request *request, GError **error)
{
    Id played = request_id(request);
    Id next = request->proof == PROOF_KEY ? played : query_next_game(request_read(request), played);
    if (next == played || awaits_bot(request))
        return respond_redirect(request, "/games/%" G_GINT64_FORMAT "?done=played", played);
    return respond_redirect(request, "/games/%" G_GINT64_FORMAT "?after=%" G_GINT64_FORMAT, next,
                            played);
}

const Page GAME_PAGE = {"pages/game.html", page_data};

const Route routes_game[] = {
    {GET, NULL, "/api/games", FOR_READERS, .answer = games_answer},
    {POST, NULL, "/api/games", FOR_ORGANISERS,
     FIELDS(PLAN_FIELDS, {"players", FIELD_LIST, REQUIRED}), .action = create,
     .answer = answer_game, .status = 201},
    {GET, "/games/#", "/api/games/#", FOR_READERS, KEY_FOR_GAME, .page = &GAME_PAGE,
     .answer = answer_game},
    {GET, "/games/#/pulse", NULL, FOR_READERS, KEY_FOR_GAME, .handler = show_pulse},
    {GET, "/games/#/board.svg", NULL, FOR_READERS, KEY_FOR_GAME, .handler = show_svg},
    {GET, "/games/#/board.png", NULL, FOR_READERS, KEY_FOR_GAME, .handler = show_png},
    {GET, NULL, "/api/games/#/events", FOR_READERS, .answer = events_answer},
    {GET, NULL, "/api/games/#/legal", FOR_MEMBERS, .answer = legal_answer},
    {POST, NULL, "/api/games/#/preview", FOR_MEMBERS, FIELDS({"move", FIELD_TEXT, REQUIRED}),
     .answer = preview_answer},
    {POST, "/games/#/moves", "/api/games/#/moves", FOR_MEMBERS, KEY_FOR_GAME,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}, {"move", FIELD_TEXT, REQUIRED}),
     .preview_button = "preview", .needs_preview = is_in_own_words, .action = play,
     .page = &GAME_PAGE, .form = "move", .respond = go_on_after_move, .answer = answer_game},
    {POST, "/games/#/chat", "/api/games/#/chat", FOR_MEMBERS, KEY_FOR_GAME,
     FIELDS({"text", FIELD_TEXT, REQUIRED}), .action = say, .page = &GAME_PAGE, .form = "chat",
     .respond = back_to_chat, .answer = answer_game},
    {POST, "/games/#/feedback", "/api/games/#/feedback", FOR_MEMBERS, KEY_FOR_GAME,
     FIELDS({"answer", FIELD_TEXT, REQUIRED}), .action = give_feedback, .page = &GAME_PAGE,
     .form = "feedback", .then = "/games/#?done=answered#feedback", .answer = feedback_answer},
    {GET, NULL, "/api/games/#/note", FOR_MEMBERS, .answer = note_answer},
    {POST, "/games/#/note", "/api/games/#/note", FOR_MEMBERS, KEY_FOR_GAME,
     FIELDS({"note", FIELD_TEXT, REQUIRED}), .action = keep_note, .page = &GAME_PAGE,
     .form = "note", .respond = back_to_notes, .answer = note_answer},
    {POST, "/games/#/resign", "/api/games/#/resign", FOR_MEMBERS, KEY_FOR_GAME, .action = resign,
     .page = &GAME_PAGE, .form = "game", .then = "/games/#", .answer = answer_game},
    {POST, "/games/#/agree", "/api/games/#/agree", FOR_MEMBERS, KEY_FOR_GAME, .action = agree,
     .page = &GAME_PAGE, .form = "game", .respond = back_to_table, .answer = answer_game},
    {POST, "/games/#/play-on", "/api/games/#/play-on", FOR_MEMBERS, KEY_FOR_GAME, .action = play_on,
     .page = &GAME_PAGE, .form = "game", .respond = back_to_table, .answer = answer_game},
    {POST, "/games/#/gift", "/api/games/#/gift", FOR_MEMBERS, KEY_FOR_GAME,
     FIELDS({"turn", FIELD_NUMBER, REQUIRED}), .action = give_time, .respond = back_to_clock,
     .answer = answer_game},
    {0},
};
