#include "engine/kwantum/bots.h"

#include "engine/bots/bot.h"
#include "engine/kwantum/kwantum.h"
#include "engine/kwantum/master.h"
#include "engine/kwantum/strong.h"

enum { STRONG_BUDGET = 16000, MASTER_BUDGET = 60000, REVIEW_BUDGET = 6000, WIN_BONUS = 100 };

/* A review gives advice only for a gain of at least this many points. */
enum { CLEAR_GAIN = 4 };

static Move choose_random(const View *view, Rng *rng, long budget)
{
    return bot_any_move(&KWANTUM, view, rng);
}

static Move choose(const View *view, Rng *rng, Effort effort)
{
    Position position;
    kwantum_position(&kwantum_view(view)->game, &position);
    Action action = kwantum_think(&position, rng, effort);
    return move_of(&action);
}

/* Any search looks one move ahead, and this one no further. */
static Move choose_greedy(const View *view, Rng *rng, long budget)
{
    return choose(view, rng, (Effort){.points_only = true});
}

static Move choose_strong(const View *view, Rng *rng, long budget)
{
    return choose(view, rng, (Effort){budget ? budget : STRONG_BUDGET, WIN_BONUS});
}

static Move choose_master(const View *view, Rng *rng, long budget)
{
    Position position;
    kwantum_position(&kwantum_view(view)->game, &position);
    Thinking thinking = {&KWANTUM_WEIGHTS, budget ? budget : MASTER_BUDGET, WIN_BONUS};
    Candidate best = kwantum_best(&position, rng, thinking);
    return move_of(&best.action);
}

const Bot KWANTUM_BOTS[] = {
    {"random", choose_random},
    {"greedy", choose_greedy},
    {"strong", choose_strong},
    {"master", choose_master},
    {0},
};

/* A lead swings with who moved last, so the gain must show at two depths in a row. */
bool kwantum_review(const View *before, const Move *made, Advice *advice)
{
    const Kwantum *game = &kwantum_view(before)->game;
    Move better = choose_master(before, &(Rng){(uint64_t)game->moves}, REVIEW_BUDGET);
    if (memcmp(&better, made, sizeof better) == 0)
        return false;
    Position position;
    kwantum_position(game, &position);
    Candidate pair[] = {{action_of(made)}, {action_of(&better)}};
    kwantum_rank(&position, pair, 2,
                 (Thinking){&KWANTUM_WEIGHTS, 2L * REVIEW_BUDGET, .value_all = true});
    int gain =
        MIN(pair[0].lead - pair[1].lead, pair[0].lead_before - pair[1].lead_before) / LEAD_POINT;
    if (gain < CLEAR_GAIN || memcmp(&pair[0].action, &better, sizeof(Action)) != 0)
        return false;
    *advice = (Advice){better, gain};
    return true;
}
