#include "daemon/bots/review.h"

#include "daemon/bots/think.h"
#include "daemon/model/game.h"
#include "daemon/store/read_tx.h"
#include "daemon/store/write_tx.h"
#include "db/bot.h"
#include "engine/bots/bot.h"

struct Review {
    Game *game;
    Play *play; /* after the events that were looked at */
    guint seen;
    json_t *marks;
};

Review *review_begin(Club *club, Id id)
{
    ReadTx tx = read_begin(club, 0);
    json_auto_t *known = db_review(tx.db, id);
    g_autoptr(Game) game = known ? NULL : game_load(tx.db, id, NULL);
    if (!read_end(&tx, NULL) || !game || !game->row.ending)
        return NULL;
    Review review = {.play = game_play_before(game, 0), .marks = json_array()};
    review.game = g_steal_pointer(&game);
    return g_memdup2(&review, sizeof review);
}

void review_free(Review *review)
{
    game_free(review->game);
    play_free(review->play);
    json_decref(review->marks);
    g_free(review);
}

static void judge(void *data)
{
    Review *review = data;
    const GameKind *kind = review->game->kind;
    const Event *made = &game_event(review->game, review->seen)->event;
    g_autofree View *view = play_view(review->play, made->seat);
    Advice advice = {0};
    if (!bot_review(kind, view, &made->move, &advice))
        return;
    g_autofree char *better = move_text(kind, &advice.move, MOVE_CANONICAL);
    json_array_append_new(review->marks,
                          json_pack("{s:i, s:s, s:i}", "number", (int)review->seen + 1, "better",
                                    better, "gain", advice.points));
}

bool review_next_move(Review *review)
{
    if (review->seen == review->game->events->len)
        return false;
    const GameEvent *done = game_event(review->game, review->seen);
    if (done->kind == STORED_MOVE && !done->forced)
        think_gently(judge, review);
    play_apply(review->play, &done->event, NULL);
    review->seen++;
    return true;
}

bool review_store(Club *club, const Review *review)
{
    WriteTx tx = write_begin(club, 0);
    db_review_set(tx.db, review->game->row.id, review->marks);
    return write_end(&tx, true, NULL);
}
