#include "engine/kwantum/bots.h"

#include "engine/bots/bot.h"
#include "engine/kwantum/kwantum.h"
#include "engine/kwantum/search.h"

enum { USUAL_BUDGET = 16000, WIN_BONUS = 100 };

/* A review speaks up for this many points. */
enum { CLEAR_GAIN = 4 };

static Move choose_random(const View *view, Rng *rng, long budget)
{
    return bot_any_move(&KWANTUM, view, rng);
}

/* The moves are shuffled, so the lot decides among equals. */
static Action think(const Outlook *outlook, Rng *rng, Effort effort)
{
    g_autoptr(GArray) listed = kwantum_choices(outlook);
    Choice *choices = &g_array_index(listed, Choice, 0);
    for (int i = 1; i < (int)listed->len; i++) {
        int other = rng_below(rng, i + 1);
        Choice moved = choices[other];
        choices[other] = choices[i];
        choices[i] = moved;
    }
    if (listed->len > 1)
        kwantum_search(outlook, choices, (int)listed->len, effort);
    return choices[0].action;
}

static Move choose(const View *view, Rng *rng, Effort effort)
{
    Outlook outlook;
    kwantum_outlook(&kwantum_view(view)->game, &outlook);
    Action action = think(&outlook, rng, effort);
    return move_of(&action);
}

/* Any search looks one move ahead, and this one no further. */
static Move choose_greedy(const View *view, Rng *rng, long budget)
{
    return choose(view, rng, (Effort){.points_only = true});
}

static Move choose_strong(const View *view, Rng *rng, long budget)
{
    return choose(view, rng, (Effort){budget ? budget : USUAL_BUDGET, WIN_BONUS});
}

const Bot KWANTUM_BOTS[] = {
    {"random", choose_random},
    {"greedy", choose_greedy},
    {"strong", choose_strong},
    {0},
};

/* A lead swings with who moved last, so the gain must show at two depths in a row. */
bool kwantum_review(const View *before, const Move *made, Advice *advice)
{
    const Kwantum *game = &kwantum_view(before)->game;
    Move better = choose_strong(before, &(Rng){(uint64_t)game->moves}, 0);
    if (memcmp(&better, made, sizeof better) == 0)
        return false;
    Outlook outlook;
    kwantum_outlook(game, &outlook);
    Choice pair[] = {{action_of(made)}, {action_of(&better)}};
    kwantum_search(&outlook, pair, 2, (Effort){2L * USUAL_BUDGET, .value_all = true});
    int gain =
        MIN(pair[0].lead - pair[1].lead, pair[0].lead_before - pair[1].lead_before) / LEAD_POINT;
    if (gain < CLEAR_GAIN || memcmp(&pair[0].action, &better, sizeof(Action)) != 0)
        return false;
    *advice = (Advice){better, gain};
    return true;
}
