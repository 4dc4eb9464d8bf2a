#include "engine/qwirkle/bots.h"

#include "engine/bots/bot.h"
#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/qwirkle.h"
#include "engine/qwirkle/rows.h"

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

const Bot QWIRKLE_BOTS[] = {{"random", choose_random}, {"greedy", choose_greedy}, {0}};
