#include "daemon/query/review.h"

#include "daemon/query/record.h"
#include "daemon/store/review_queue.h"
#include "daemon/store/writer.h"
#include "db/bot.h"

/* A crawler in a public archive must leave room for the members. */
enum { MOST_QUEUED = 64, MOST_QUEUED_FOR_VISITORS = 2 };

static void ask_for_review(const GameView *game_view)
{
    Club *club = game_view->tx->club;
    if (review_queue_add(club->reviews, game_view->id,
                         game_view->tx->asker ? MOST_QUEUED : MOST_QUEUED_FOR_VISITORS))
        writer_wake(club->writer);
}

/* NULL for a stored mark that doesn't fit the game. `play` is just before the marked event. */
static json_t *tell_mark(const GameView *game_view, const Play *play, const json_t *stored)
{
    gint64 number = field_int(stored, "number");
    const GameEvent *done = game_event(game_view->game, (guint)number - 1);
    const char *better = field_text(stored, "better");
    g_autoptr(Play) instead = play_copy(play);
    if (done->kind != STORED_MOVE || !better || !play_move(instead, better, NULL))
        return NULL;
    int seat = done->event.seat;
    g_autofree char *made = move_text(game_view->kind, &done->event.move, MOVE_CANONICAL);
    return json_pack("{s:I, s:i, s:s, s:s, s:i, s:s, s:i, s:I}", "number", (json_int_t)number,
                     "turn", done->turn, "player", game_view_name(game_view, seat), "move", made,
                     "points", done->points, "better", better, "better_points",
                     play_status(instead).score[seat - 1] - play_status(play).score[seat - 1],
                     "gain", (json_int_t)field_int(stored, "gain"));
}

static json_t *tell_marks(const GameView *game_view, const json_t *review)
{
    json_t *marks = json_array();
    g_autoptr(Play) play = game_play_before(game_view->game, 0);
    for (guint i = 0; i < game_view->game->events->len; i++) {
        const json_t *stored = review_mark(review, i + 1);
        if (stored)
            json_array_append_new(marks, tell_mark(game_view, play, stored));
        play_apply(play, &game_event(game_view->game, i)->event, NULL);
    }
    return marks;
}

json_t *game_view_review(const GameView *game_view, GError **error)
{
    if (!game_view_check_over(game_view, error))
        return NULL;
    json_auto_t *stored = json_pack("{s:o*}", "marks", db_review(game_view->tx->db, game_view->id));
    bool ready = json_object_size(stored) > 0;
    if (!ready)
        ask_for_review(game_view);
    return json_pack("{s:b, s:o}", "ready", ready, "marks", tell_marks(game_view, stored));
}

json_t *review_mark(const json_t *review, gint64 number)
{
    EACH_ITEM(mark, json_object_get(review, "marks"))
        if (field_int(mark, "number") == number)
            return mark;
    return NULL;
}
