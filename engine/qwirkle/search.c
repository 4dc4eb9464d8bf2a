#include "engine/qwirkle/search.h"

#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/rows.h"

/* The turns that are worth a closer look, by their points and the tiles that they keep. */

/* These come from a regression of later scores on the tiles kept, over greedy games; the first
 * was then set by matches. */
enum { KEPT_TILE = -1, KEPT_TWICE = -7 };
/* By how many tiles of one family are kept: if a Qwirkle of it can still be made, and if not. */
static const int KEPT_FAMILY[2][FULL_HAND + 1] = {{0, 1, 7, 18, 36, 60, 90},
                                                  {0, 0, 2, 13, 24, 30, 30}};

/* Turns with the same tiles and points are often alike, so each next one ranks this much lower. */
enum { ANOTHER_ALIKE = -5, ALIKE_SLOTS = 1021 };

/* About how much more these tiles will score later than as many fresh ones from the bag. */
static int kept_worth(const Table *table, const Hand *kept)
{
    TileSet tiles = hand_set(kept);
    int worth = KEPT_TILE * kept->count + KEPT_TWICE * (kept->count - tiles_count(tiles));
    for (int i = 0; i < FAMILIES; i++) {
        bool spoilt = tile_family(i) & table->used_up;
        worth += KEPT_FAMILY[spoilt][tiles_count(tiles & tile_family(i))];
    }
    return worth;
}

Hand qwirkle_kept_after(const Hand *hand, const Turn *turn)
{
    Hand kept = *hand;
    for (int i = 0; i < turn->count; i++)
        qwirkle_hand_take(&kept, turn->tiles[i]);
    return kept;
}

int qwirkle_rank_candidate(Candidate *list, int count, int most, Candidate candidate)
{
    if (count == most && list[count - 1].worth >= candidate.worth)
        return count;
    int at = MIN(count, most - 1);
    for (; at > 0 && list[at - 1].worth < candidate.worth; at--)
        list[at] = list[at - 1];
    list[at] = candidate;
    return MIN(count + 1, most);
}

typedef struct {
    const Common *common;
    const Hand *hand;
    Candidate *best;
    int count, most;
    uint16_t alike[ALIKE_SLOTS];
} Shortlist;

static int count_alike(Shortlist *list, const Turn *turn, int points)
{
    TileSet tiles = 0;
    for (int i = 0; i < turn->count; i++)
        tiles += tile_bit(turn->tiles[i]);
    return list->alike[(tiles << 7 | (TileSet)points) % ALIKE_SLOTS]++;
}

static bool consider(const Turn *turn, int points, void *data)
{
    Shortlist *list = data;
    int worth = POINT * (points + (turn_finishes(list->common, turn) ? FINISH_BONUS : 0));
    if (list->common->in_bag) {
        Hand kept = qwirkle_kept_after(list->hand, turn);
        worth += kept_worth(&list->common->table, &kept) +
                 ANOTHER_ALIKE * count_alike(list, turn, points);
    }
    list->count = qwirkle_rank_candidate(list->best, list->count, list->most,
                                         (Candidate){*turn, points, worth});
    return true;
}

int qwirkle_list_candidates(const Common *common, const Hand *hand, Candidate *best, int most)
{
    Shortlist list = {common, hand, best, .most = most};
    qwirkle_each_turn(common, hand, consider, &list);
    return list.count;
}

/* Playing greedily. */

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

void qwirkle_play_greedily(QwirkleState *state)
{
    Turn turn;
    int points =
        qwirkle_greedy_turn(&state->common, &state->hands[state->common.on_turn - 1], &turn);
    qwirkle_play(state, &turn, points);
}

int qwirkle_play_out(QwirkleState *state)
{
    int turns = 0;
    for (; state->common.on_turn; turns++)
        qwirkle_play_greedily(state);
    return turns;
}

int qwirkle_lead_of(const Common *common, int seat)
{
    int others = 0, theirs = 0;
    for (int i = 0; i < common->seats; i++) {
        if (i != seat - 1 && !common->left[i]) {
            others++;
            theirs += common->score[i];
        }
    }
    return POINT * common->score[seat - 1] - POINT * theirs / MAX(others, 1);
}

/* With the bag empty and two players left, the unseen tiles are the other's hand. */

enum { UNBEATABLE = 1000000 };

typedef struct {
    long budget;
    bool cut_short; /* some line was finished greedily, or some turn left out */
    bool given_up;  /* the budget ran out, and what comes back means nothing */
} Solver;

bool qwirkle_endgame_is_known(const Common *common)
{
    int playing = 0;
    for (int i = 0; i < common->seats; i++)
        playing += !common->left[i];
    return playing == 2 && !common->in_bag;
}

static int lead_after(Solver *solver, const QwirkleState *before, const Candidate *candidate,
                      int depth, int least, int most);

/* Alpha-beta: the final lead of the seat on turn, if that lies between `least` and `most`. */
static int best_lead(Solver *solver, const QwirkleState *state, int depth, int least, int most)
{
    const Common *common = &state->common;
    Candidate turns[MOST_CANDIDATES];
    int count =
        qwirkle_list_candidates(common, &state->hands[common->on_turn - 1], turns, MOST_CANDIDATES);
    solver->cut_short |= count == MOST_CANDIDATES;
    solver->budget -= 1 + count / 16; /* listing them is work too */
    for (int i = 0; i < count && least < most && !solver->given_up; i++) {
        int lead = lead_after(solver, state, &turns[i], depth, least, most);
        least = MAX(least, lead);
    }
    return least;
}

static int lead_after(Solver *solver, const QwirkleState *before, const Candidate *candidate,
                      int depth, int least, int most)
{
    solver->given_up |= solver->budget-- <= 0;
    QwirkleState state;
    qwirkle_state_copy(&state, before);
    qwirkle_play(&state, &candidate->turn, candidate->points);
    if (state.common.on_turn && depth > 1)
        return -best_lead(solver, &state, depth - 1, -most, -least);
    solver->cut_short |= state.common.on_turn != 0;
    solver->budget -= qwirkle_play_out(&state);
    return qwirkle_lead_of(&state.common, before->common.on_turn);
}

/* Sorts the moves that the budget reaches. The first was the best so far, so whatever beats it is
 * better. */
static void search_each(Solver *solver, const QwirkleState *state, Candidate *candidates, int count,
                        bool value_all, int depth)
{
    for (int i = 0; i < count; i++) {
        Candidate next = candidates[i];
        int least = i && !value_all ? candidates[0].worth : -UNBEATABLE;
        next.worth = lead_after(solver, state, &next, depth, least, UNBEATABLE);
        if (solver->given_up)
            return;
        qwirkle_rank_candidate(candidates, i, count, next);
    }
}

bool qwirkle_solve_endgame(const QwirkleView *view, Candidate *candidates, int count,
                           bool value_all, long budget)
{
    QwirkleState state;
    qwirkle_sample(view, &(Rng){0}, &state);
    Solver solver = {budget, .cut_short = true};
    for (int depth = 1; solver.cut_short && !solver.given_up; depth++) {
        Candidate deeper[MOST_CANDIDATES];
        memcpy(deeper, candidates, count * sizeof *deeper);
        solver.cut_short = false;
        search_each(&solver, &state, deeper, count, value_all, depth);
        if (!solver.given_up || !value_all) /* worths from two depths don't compare */
            memcpy(candidates, deeper, count * sizeof *deeper);
    }
    return !solver.given_up;
}
