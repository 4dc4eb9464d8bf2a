#include "engine/kwantum/bots.h"

#include "engine/bots/bot.h"
#include "engine/kwantum/kwantum.h"

static Move choose_random(const View *view, Rng *rng, long budget)
{
    return bot_any_move(&KWANTUM, view, rng);
}

typedef struct {
    Outlook outlook;
    Rng *rng;
    Action best;
    int lead, equals;
} Greed;

/* A move changes both scores, so it is the lead that counts. Equals are drawn by lot. */
static bool keep_better(const Action *action, void *data)
{
    Greed *greed = data;
    Kwantum after;
    kwantum_play(&greed->outlook, action, &after, NULL);
    Status status = kwantum_status(&after);
    int seat = greed->outlook.seat;
    int lead = status.score[seat - 1] - status.score[other_seat(seat) - 1];
    if (lead > greed->lead) {
        greed->lead = lead;
        greed->equals = 0;
    }
    if (lead == greed->lead && rng_below(greed->rng, ++greed->equals) == 0)
        greed->best = *action;
    return true;
}

static Move choose_greedy(const View *view, Rng *rng, long budget)
{
    Greed greed = {.rng = rng, .lead = G_MININT};
    kwantum_outlook(&kwantum_view(view)->game, &greed.outlook);
    kwantum_each_action(&greed.outlook, keep_better, &greed);
    return move_of(&greed.best);
}

const Bot KWANTUM_BOTS[] = {{"random", choose_random}, {"greedy", choose_greedy}, {0}};
