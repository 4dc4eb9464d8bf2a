#include "engine/qwirkle/bots.h"

#include <math.h>

#include "engine/bots/bot.h"
#include "engine/qwirkle/ending.h"
#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/qwirkle.h"
#include "engine/qwirkle/rows.h"
#include "engine/qwirkle/trials.h"

/* That takes about as long as 100 whole greedy games. A known ending gets more. */
enum { USUAL_BUDGET = 8000, ENDING_FACTOR = 2, CANDIDATES_TRIED = 32 };

/* A review speaks up if it is sure of this many points. */
enum { CLEAR_GAIN = 3 };

typedef struct {
    const Common *common;
    Turn *turn;
    int points;
} Best;

static int with_bonus(const Common *common, const Turn *turn, int points)
{
    return points + (turn_finishes(common, turn) ? FINISH_BONUS : 0);
}

static bool keep_better(const Turn *turn, int points, void *data)
{
    Best *best = data;
    if (with_bonus(best->common, turn, points) >
        with_bonus(best->common, best->turn, best->points)) {
        *best->turn = *turn;
        best->points = points;
    }
    return true;
}

int qwirkle_greedy_turn(const Common *common, const Hand *hand, Turn *turn)
{
    TileSet held = hand_set(hand);
    Best best = {common, turn, qwirkle_best_placement(&common->table, held, turn)};
    if (!best.points) {
        *turn = (Turn){common->in_bag ? TURN_SWAP : TURN_PASS, MIN(hand->count, common->in_bag)};
        memcpy(turn->tiles, hand->tiles, turn->count);
    } else if (!common->in_bag && turn->count < hand->count &&
               qwirkle_longest_row(held) == hand->count) {
        qwirkle_each_placement(&common->table, held, keep_better, &best);
    }
    return best.points;
}

static Move choose_random(const View *view, Rng *rng, long budget)
{
    return bot_any_move(&QWIRKLE, view, rng);
}

static Move choose_greedy(const View *view, Rng *rng, long budget)
{
    Turn turn;
    qwirkle_greedy_turn(&qwirkle_seen(view)->common, &qwirkle_seen(view)->hand, &turn);
    return turn_as_move(&turn);
}

static Candidate think(const QwirkleView *view, Rng *rng, long budget)
{
    bool known = qwirkle_ending_is_known(&view->common);
    Candidate candidates[MOST_CANDIDATES];
    int count = qwirkle_candidates(&view->common, &view->hand, candidates,
                                   known ? MOST_CANDIDATES : CANDIDATES_TRIED);
    if (!known)
        return qwirkle_best_by_trials(view, candidates, count, rng, budget);
    if (count > 1)
        qwirkle_solve_ending(view, candidates, count, false, ENDING_FACTOR * budget);
    return candidates[0];
}

static Move choose_strong(const View *view, Rng *rng, long budget)
{
    Candidate best = think(qwirkle_seen(view), rng, budget ? budget : USUAL_BUDGET);
    return turn_as_move(&best.turn);
}

const Bot QWIRKLE_BOTS[] = {
    {"random", choose_random},
    {"greedy", choose_greedy},
    {"strong", choose_strong},
    {0},
};

static Gain gain_in_ending(const QwirkleView *view, Candidate pair[2])
{
    Turn first = pair[0].turn;
    qwirkle_solve_ending(view, pair, 2, true, 2L * ENDING_FACTOR * USUAL_BUDGET);
    bool still_first = memcmp(&first, &pair[0].turn, sizeof first) == 0;
    return (Gain){still_first ? (double)(pair[0].worth - pair[1].worth) / POINT : 0};
}

/* The winner of many trials was lucky in them too, so the gain is measured on fresh ones. */
bool qwirkle_review(const View *before, const Move *made, Advice *advice)
{
    const QwirkleView *view = qwirkle_seen(before);
    Turn turn = turn_from_move(made);
    Rng rng = {(uint64_t)view->common.turn};
    Candidate pair[] = {think(view, &rng, USUAL_BUDGET),
                        qwirkle_candidate_of(&view->common.table, &turn)};
    Move better = turn_as_move(&pair[0].turn);
    if (memcmp(&better, made, sizeof better) == 0)
        return false;
    Gain gain = qwirkle_ending_is_known(&view->common)
                    ? gain_in_ending(view, pair)
                    : qwirkle_gain_by_trials(view, pair, &rng, USUAL_BUDGET);
    if (gain.mean - 2 * gain.error < CLEAR_GAIN)
        return false;
    *advice = (Advice){better, (int)lround(gain.mean)};
    return true;
}
