#include "daemon/web/move_list_board.h"

#include "daemon/web/board_request.h"
#include "engine/typed/choice.h"

enum { LONGEST_TYPED = 500 };

static bool is_on_turn(const MoveListBoard *shown)
{
    return shown->seat && play_status(shown->move_list->now).on_turn == shown->seat;
}

static json_t *present_board(Request *request, const MoveListBoard *shown, const View *view)
{
    g_autoptr(GArray) news = g_array_new(false, false, sizeof(Move));
    g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free);
    const char *draft = request_query(request, "draft");
    for (guint i = shown->first_news; i < shown->move_list->events->len; i++) {
        g_array_append_vals(news, &move_list_event(shown->move_list, i)->move, 1);
        if (!draft)
            g_ptr_array_add(before, move_list_view_after(shown->move_list, i, shown->seat));
    }
    Scene scene = {(void *)news->data, (int)news->len};
    if (is_on_turn(shown))
        scene.draft = draft ? draft : "";
    return board_for_request(request, (BoardView){shown->move_list->now->kind, view, scene,
                                                  shown->url, .before_marked = before});
}

static json_t *typed_board(Request *request, const MoveListBoard *shown, const View *view,
                           GError **error)
{
    const GameKind *kind = shown->move_list->now->kind;
    const char *typed = request_query(request, "move");
    if (!typed || !is_on_turn(shown))
        return NULL;
    g_autofree char *line =
        g_utf8_substring(typed, 0, MIN(g_utf8_strlen(typed, -1), LONGEST_TYPED));
    Move move = {0};
    if (!choice_guess_move(kind, view, line, &move, error))
        return NULL;
    g_autofree char *canonical = move_text(kind, &move, MOVE_CANONICAL);
    g_autofree char *url = url_with(shown->url, "move", canonical);
    json_t *board = board_for_request(request, (BoardView){kind, view, {.pending = &move}, url});
    json_object_update_new(board, json_pack("{s:s, s:b}", "move", canonical, "previews", true));
    return board;
}

static json_t *earlier_board(Request *request, const MoveListBoard *shown)
{
    const char *asked = request_query(request, "event");
    gint64 number = asked ? input_count(asked) : 0;
    if (!number || number > shown->move_list->events->len)
        return NULL;
    const Event *event = move_list_event(shown->move_list, number - 1);
    g_autofree View *before = move_list_view_after(shown->move_list, number - 1, shown->seat);
    g_autofree char *with_built = built_url(built_of_request(request), shown->url);
    g_autofree char *url = url_with(with_built, "event", asked);
    g_autofree char *player =
        words_say(&request->locale, json_array_get(shown->players, event->seat - 1));
    json_t *board = board_for_request(
        request,
        (BoardView){shown->move_list->now->kind, before, {.pending = &event->move}, url, player});
    json_object_set_new(board, "earlier", json_true());
    return board;
}

json_t *move_list_board(Request *request, const MoveListBoard *shown)
{
    const Play *now = shown->move_list->now;
    g_autofree View *view = play_view(now, shown->seat);
    g_autoptr(GError) refusal = NULL;
    json_t *board = earlier_board(request, shown);
    board = board ? board : typed_board(request, shown, view, &refusal);
    board = board ? board : present_board(request, shown, view);
    return json_pack("{s:o, s:o, s:s, s:s+, s:s?, s:O?, s:o}", "board", board, "facts",
                     now->kind->describe(view), "here", shown->url, "here_with", shown->url,
                     strchr(shown->url, '?') ? "&" : "?", "typed",
                     refusal ? request_query(request, "move") : NULL, "refusal",
                     refusal_phrase(refusal), "built",
                     built_for_page(built_of_request(request), shown->url));
}
