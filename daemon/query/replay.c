#include "daemon/query/replay.h"

#include "daemon/store/review_queue.h"
#include "daemon/store/writer.h"
#include "db/bot.h"

static json_t *scores_of(const GameView *game_view, const Play *play)
{
    json_t *scores = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        json_array_append_new(scores, json_pack("{s:i, s:s, s:i}", "seat", seat, "name",
                                                game_view_name(game_view, seat), "score",
                                                play_status(play).score[seat - 1]));
    return scores;
}

Moment *game_view_moment(const GameView *game_view, gint64 number, const char *instead,
                         GError **error)
{
    if (!game_view_check_over(game_view, error))
        return NULL;
    Moment *moment = g_new0(Moment, 1);
    moment->count = (int)game_view->game->events->len;
    moment->number = (int)CLAMP(number, 0, moment->count);
    g_autoptr(Play) play = game_play_before(game_view->game, (guint)MAX(moment->number - 1, 0));
    for (int seat = 0; seat <= game_view->status.seats; seat++)
        moment->views[seat] = play_view(play, seat);
    if (moment->number) {
        moment->event = game_event(game_view->game, (guint)moment->number - 1);
        moment->shown = moment->event->event;
        if (instead)
            game_view->kind->parse_move(instead, &moment->shown.move, NULL);
        play_apply(play, &moment->shown, NULL);
    }
    moment->scores = scores_of(game_view, play);
    return moment;
}

void moment_free(Moment *moment)
{
    for (size_t seat = 0; seat < G_N_ELEMENTS(moment->views); seat++)
        g_free(moment->views[seat]);
    json_decref(moment->scores);
    g_free(moment);
}

const Move *moment_move(const Moment *moment)
{
    return moment->event && moment->event->kind == STORED_MOVE ? &moment->shown.move : NULL;
}

json_t *moment_position(const GameView *game_view, const Moment *moment)
{
    const GameEvent *done = moment->event;
    return json_pack("{s:i, s:i, s:i, s:i, s:b, s:O, s:s?, s:s?}", "number", moment->number,
                     "count", moment->count, "back", MAX(moment->number - 1, 0), "on",
                     MIN(moment->number + 1, moment->count), "last",
                     moment->number == moment->count, "scores", moment->scores, "event",
                     done ? stored_kind_name(done->kind) : NULL, "player",
                     done ? game_view_name(game_view, done->event.seat) : NULL);
}

json_t *game_view_score_lines(const GameView *game_view)
{
    json_t *lines = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        json_array_append_new(
            lines, json_pack("{s:s, s:[]}", "name", game_view_name(game_view, seat), "scores"));
    g_autoptr(Play) play = game_play_before(game_view->game, 0);
    for (guint done = 0; done <= game_view->game->events->len; done++) {
        if (done)
            play_apply(play, &game_event(game_view->game, done - 1)->event, NULL);
        Status status = play_status(play);
        for (int i = 0; i < status.seats; i++)
            json_array_append_new(json_object_get(json_array_get(lines, (size_t)i), "scores"),
                                  json_integer(status.score[i]));
    }
    return lines;
}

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
