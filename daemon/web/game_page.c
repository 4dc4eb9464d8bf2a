#include "daemon/web/game_page.h"

#include "daemon/club/game.h"
#include "daemon/query/game.h"
#include "daemon/query/game_json.h"
#include "daemon/query/mail.h"
#include "daemon/view/board.h"
#include "engine/play.h"

/* The rest is behind a link, so that a long game's page stays small. */
enum { MOVES_SHOWN = 8, CHAT_LINES_SHOWN = 8, CHAT_BYTES_SHOWN = 1200 };

/* The address that every link on the page adds to. */
static char *page_url(Request *request, const GameView *game_view)
{
    g_autofree char *path = g_strdup_printf("/games/%" G_GINT64_FORMAT, game_view->id);
    return request->proof == PROOF_KEY ? url_with(path, "key", request->secret)
                                       : g_steal_pointer(&path);
}

static json_t *show_board(Request *request, Board board)
{
    board.scene.step = board_read_step(request_query(request, "step"));
    return board_for_page(&board, &request->locale);
}

static json_t *present_board(Request *request, const GameView *game_view, const char *url)
{
    g_autoptr(GArray) news = game_view_news_moves(game_view);
    const char *draft = request_query(request, "draft");
    Scene scene = {(void *)news->data, (int)news->len};
    if (game_view_is_on_turn(game_view))
        scene.draft = draft ? draft : "";
    return show_board(request, (Board){game_view->kind, game_view->view, scene, url});
}

static json_t *preview_board(Request *request, const GameView *game_view, const char *url,
                             const Move *move)
{
    g_autofree char *canonical = move_text(game_view->kind, move, MOVE_CANONICAL);
    g_autofree char *own_url = url_with(url, "move", canonical);
    json_t *board =
        show_board(request, (Board){game_view->kind, game_view->view, {.pending = move}, own_url});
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
    g_autofree char *own_url = url_with(url, "event", number);
    json_t *board = show_board(request, (Board){game_view->kind,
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
    if (preview)
        return preview_board(request, game_view, url, preview);
    json_t *earlier = earlier_board(request, game_view, url);
    return earlier ? earlier : present_board(request, game_view, url);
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
    json_t *chat = game_view_chat(game_view, false);
    const json_t *oldest = json_array_get(history, json_array_size(history) - 1);
    return json_pack("{s:o, s:b, s:o, s:b}", "history", history, "more_history",
                     field_int(oldest, "number") > 1, "chat", chat, "more_chat",
                     !all && shorten_chat(chat));
}

static json_t *forms(Request *request, const GameView *game_view)
{
    const char *sent = request_field(request, "note");
    g_autofree char *note = *sent ? g_strdup(sent) : game_view_note(game_view);
    return json_pack("{s:s, s:s, s:s?, s:i}", "typed", request_field(request, "move"), "said",
                     request_field(request, "text"), "note", note, "longest_note", LONGEST_NOTE);
}

json_t *game_page(Request *request, const GameView *game_view, const Move *preview)
{
    g_autofree char *url = page_url(request, game_view);
    g_autofree char *more = g_strconcat(url, strchr(url, '?') ? "&" : "?", NULL);
    g_autofree char *pulse = game_view_version(game_view);
    const char *after = request->proof == PROOF_KEY ? NULL : request_query(request, "after");
    json_t *page = json_pack(
        "{s:o, s:o, s:s, s:s, s:s?, s:o?}", "game", game_view_for_page(game_view), "board",
        choose_board(request, game_view, url, preview), "here", url, "here_with", more, "pulse",
        pulse, "after", after ? query_last_own_move(game_view->tx, input_count(after)) : NULL);
    json_object_update_new(page, lists(request, game_view));
    json_object_update_new(page, forms(request, game_view));
    if (query_mail_is_paused(game_view->tx))
        json_object_set_new(page, "mail_paused", json_true());
    return page;
}
