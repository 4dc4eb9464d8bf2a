#include "daemon/bots/work.h"

#include "daemon/bots/review.h"
#include "daemon/bots/turn.h"
#include "daemon/store/review_queue.h"

enum { REST_AFTER_FAILURE = 5 }; /* seconds */

struct BotWork {
    Club *club;
    Review *review; /* of the first game in the queue */
    Time failed;    /* when the disk last refused us */
};

BotWork *bot_work_new(Club *club)
{
    return g_memdup2(&(BotWork){club}, sizeof(BotWork));
}

void bot_work_free(BotWork *work)
{
    g_clear_pointer(&work->review, review_free);
    g_free(work);
}

static bool rest_unless(BotWork *work, bool stored)
{
    if (!stored)
        work->failed = club_now(work->club);
    return stored;
}

static bool review_further(BotWork *work)
{
    Id game = review_queue_first(work->club->reviews);
    if (!game)
        return false;
    if (!work->review)
        work->review = review_begin(work->club, game);
    if (work->review && review_next_move(work->review))
        return true;
    if (work->review && !rest_unless(work, review_store(work->club, work->review)))
        return false;
    g_clear_pointer(&work->review, review_free);
    review_queue_done(work->club->reviews);
    return true;
}

bool bot_work_step(BotWork *work)
{
    Time now = club_now(work->club);
    if (now >= work->failed && now < work->failed + REST_AFTER_FAILURE)
        return false;
    g_auto(BotTurn) turn = {0};
    if (bot_turn_think(work->club, &turn))
        return rest_unless(work, bot_turn_play(work->club, &turn));
    return review_further(work);
}
