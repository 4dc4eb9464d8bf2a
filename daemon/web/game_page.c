#include "daemon/web/game_page.h"

#include "daemon/club/game_note.h"
#include "daemon/query/follow.h"
#include "daemon/query/mail.h"
#include "daemon/query/story.h"
#include "daemon/view/board.h"
#include "engine/play.h"

/* The rest is behind a link, so that a long game's page stays small. */
enum { MOVES_SHOWN = 8, CHAT_LINES_SHOWN = 8, CHAT_BYTES_SHOWN = 1200 };

/* The address that every link on the page adds to. */
static char *page_url(Request *request, const Sight *sight)
{
    g_autofree char *path = g_strdup_printf("/games/%" G_GINT64_FORMAT, sight->id);
    return request->proof == PROOF_KEY ? url_with(path, "key", request->secret)
                                       : g_steal_pointer(&path);
}

static json_t *show_board(Request *request, Board board)
{
    board.scene.step = board_read_step(request_query(request, "step"));
    return board_for_page(&board, &request->locale);
}

static json_t *present_board(Request *request, const Sight *sight, const char *url)
{
    g_autoptr(GArray) news = sight_news_moves(sight);
    const char *draft = request_query(request, "draft");
    Scene scene = {(void *)news->data, (int)news->len};
    if (sight_is_on_turn(sight))
        scene.draft = draft ? draft : "";
    return show_board(request, (Board){sight->kind, sight->view, scene, url});
}

static json_t *preview_board(Request *request, const Sight *sight, const char *url,
                             const Move *move)
{
    g_autofree char *canonical = move_text(sight->kind, move, MOVE_CANONICAL);
    g_autofree char *own_url = url_with(url, "move", canonical);
    json_t *board =
        show_board(request, (Board){sight->kind, sight->view, {.pending = move}, own_url});
    json_object_update_new(board, pack("{s:s, s:b}", "move", canonical, "previews", true));
    return board;
}

/* NULL unless the query names a move of this game. */
static json_t *earlier_board(Request *request, const Sight *sight, const char *url)
{
    const char *number = request_query(request, "event");
    Event event = {0};
    g_autofree View *before = number ? sight_before_move(sight, input_count(number), &event) : NULL;
    if (!before)
        return NULL;
    g_autofree char *own_url = url_with(url, "event", number);
    json_t *board = show_board(
        request,
        (Board){
            sight->kind, before, {.pending = &event.move}, own_url, sight_name(sight, event.seat)});
    json_object_set_new(board, "earlier", json_true());
    return board;
}

static json_t *choose_board(Request *request, const Sight *sight, const char *url,
                            const Move *preview)
{
    if (preview)
        return preview_board(request, sight, url, preview);
    json_t *earlier = earlier_board(request, sight, url);
    return earlier ? earlier : present_board(request, sight, url);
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

static json_t *lists(Request *request, const Sight *sight)
{
    bool all = request_query(request, "all");
    json_t *history = sight_history(sight, all ? G_MAXUINT : MOVES_SHOWN);
    json_t *chat = sight_chat(sight, false);
    const json_t *oldest = json_array_get(history, json_array_size(history) - 1);
    return pack("{s:o, s:b, s:o, s:b}", "history", history, "more_history",
                field_int(oldest, "number") > 1, "chat", chat, "more_chat",
                !all && shorten_chat(chat));
}

static json_t *forms(Request *request, const Sight *sight)
{
    const char *sent = request_field(request, "note");
    g_autofree char *note = *sent ? g_strdup(sent) : sight_note(sight);
    return pack("{s:s, s:s, s:s?, s:i}", "typed", request_field(request, "move"), "said",
                request_field(request, "text"), "note", note, "longest_note", LONGEST_NOTE);
}

json_t *game_page(Request *request, const Sight *sight, const Move *preview)
{
    g_autofree char *url = page_url(request, sight);
    g_autofree char *more = g_strconcat(url, strchr(url, '?') ? "&" : "?", NULL);
    g_autofree char *pulse = sight_pulse(sight);
    const char *after = request->proof == PROOF_KEY ? NULL : request_query(request, "after");
    json_t *page = pack("{s:o, s:o, s:s, s:s, s:s?, s:o?}", "game", sight_story(sight), "board",
                        choose_board(request, sight, url, preview), "here", url, "here_with", more,
                        "pulse", pulse, "after",
                        after ? query_last_own_move(sight->reading, input_count(after)) : NULL);
    json_object_update_new(page, lists(request, sight));
    json_object_update_new(page, forms(request, sight));
    if (query_mail_is_paused(sight->reading))
        json_object_set_new(page, "mail_paused", json_true());
    return page;
}
