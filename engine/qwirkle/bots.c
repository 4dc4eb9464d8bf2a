#include "engine/qwirkle/bots.h"

#include <math.h>

#include "engine/bots/bot.h"
#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/qwirkle.h"
#include "engine/qwirkle/rows.h"
#include "engine/qwirkle/state.h"

/* The turns that are worth a closer look, by their points and the tiles that they keep. */

/* Worth is counted in tenths of a point. */
enum { POINT = 10 };

typedef struct {
    Turn turn;
    int points; /* as qwirkle_play takes them */
    int worth;
} Candidate;

enum { MOST_CANDIDATES = 256 };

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

static Hand kept_after(const Hand *hand, const Turn *turn)
{
    Hand kept = *hand;
    for (int i = 0; i < turn->count; i++)
        qwirkle_hand_take(&kept, turn->tiles[i]);
    return kept;
}

/* Puts it in a list of `count` that is sorted by worth, after its equals. The last one drops out
 * if the list would be longer than `most`. Returns the new count. */
static int rank_candidate(Candidate *list, int count, int most, Candidate candidate)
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
        Hand kept = kept_after(list->hand, turn);
        worth += kept_worth(&list->common->table, &kept) +
                 ANOTHER_ALIKE * count_alike(list, turn, points);
    }
    list->count =
        rank_candidate(list->best, list->count, list->most, (Candidate){*turn, points, worth});
    return true;
}

/* Fills `best` with up to `most` legal turns of the seat on turn, the most promising first, and
 * counts them. */
static int list_candidates(const Common *common, const Hand *hand, Candidate *best, int most)
{
    Shortlist list = {common, hand, best, .most = most};
    qwirkle_each_turn(common, hand, consider, &list);
    return list.count;
}

/* A legal turn with its points. */
static Candidate candidate_of(const Table *table, const Turn *turn)
{
    Rows rows = {0};
    if (turn->kind == TURN_PLACE)
        qwirkle_rows_find(table, turn, &rows);
    return (Candidate){*turn, qwirkle_rows_points(&rows)};
}

/* Comparing turns by guessing the unseen tiles and playing on. */
/* A rollout makes a candidate on one guess of the unseen tiles, lets the others answer greedily,
 * and ends with the mover's own next turn. All candidates get the same guesses, so luck cancels
 * out. */

typedef struct {
    double mean, error; /* in points; `error` is the mean's standard error */
} Gain;

/* With no more tiles than this in the bag, it matters who finishes: rollouts go on to the end. */
enum { NEAR_THE_END = 6 };

/* The worth that a candidate comes with counts as this many rollouts. */
enum { FIRST_IMPRESSION = 2 };

static void play_greedily(QwirkleState *state)
{
    Turn turn;
    int points =
        qwirkle_greedy_turn(&state->common, &state->hands[state->common.on_turn - 1], &turn);
    qwirkle_play(state, &turn, points);
}

/* Plays on greedily to the end. Returns the number of turns. */
static int play_out(QwirkleState *state)
{
    int turns = 0;
    for (; state->common.on_turn; turns++)
        play_greedily(state);
    return turns;
}

/* A seat's points less the mean of the others that still play, as worth. */
static int lead_of(const Common *common, int seat)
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

static int next_turns_worth(const QwirkleState *state)
{
    const Common *common = &state->common;
    return POINT * qwirkle_greedy_turn(common, &state->hands[common->on_turn - 1], &(Turn){0});
}

/* Takes the positions that it looks at from `budget`. */
static int try_candidate(const QwirkleState *guess, const Candidate *candidate, long *budget)
{
    int seat = guess->common.on_turn;
    QwirkleState state;
    qwirkle_state_copy(&state, guess);
    qwirkle_play(&state, &candidate->turn, candidate->points);
    if (guess->common.in_bag <= NEAR_THE_END)
        play_out(&state);
    while (state.common.on_turn && state.common.on_turn != seat)
        play_greedily(&state);
    *budget -= state.common.turn - guess->common.turn;
    return lead_of(&state.common, seat) + (state.common.on_turn ? next_turns_worth(&state) : 0);
}

/* Adds at least one rollout to each candidate's worth. Returns the positions used. */
static long try_all(const QwirkleView *view, Candidate *candidates, int count, Rng *rng,
                    long budget)
{
    long left = budget;
    int lead = lead_of(&view->common, view->seat);
    QwirkleState guess;
    do {
        qwirkle_sample(view, rng, &guess);
        for (int i = 0; i < count; i++)
            candidates[i].worth += try_candidate(&guess, &candidates[i], &left) - lead;
    } while (left > 0);
    return budget - left;
}

/* Each round gets an equal part of the budget, and drops the worse half. */
/* The best of `count` candidates for the viewer. The list is used up. */
static Candidate best_by_rollouts(const QwirkleView *view, Candidate *candidates, int count,
                                  Rng *rng, long budget)
{
    for (int i = 0; i < count; i++)
        candidates[i].worth *= FIRST_IMPRESSION;
    for (; count > 1; count = (count + 1) / 2) {
        budget -= try_all(view, candidates, count, rng, budget / (long)g_bit_storage(count - 1));
        for (int i = 1; i < count; i++)
            rank_candidate(candidates, i, count, candidates[i]);
    }
    return candidates[0];
}

/* How much better the first candidate does than the second. */
static Gain gain_by_rollouts(const QwirkleView *view, const Candidate pair[2], Rng *rng,
                             long budget)
{
    double sum = 0, squares = 0;
    int rollouts = 0;
    QwirkleState guess;
    for (; budget > 0 || rollouts < 2; rollouts++) {
        qwirkle_sample(view, rng, &guess);
        int first = try_candidate(&guess, &pair[0], &budget);
        double gain = (double)(first - try_candidate(&guess, &pair[1], &budget)) / POINT;
        sum += gain;
        squares += gain * gain;
    }
    double mean = sum / rollouts;
    return (Gain){mean, sqrt(MAX(squares / rollouts - mean * mean, 0) / (rollouts - 1))};
}

/* With the bag empty and two players left, the unseen tiles are the other's hand. */

enum { UNBEATABLE = 1000000 };

typedef struct {
    long budget;
    bool cut_short; /* some line was finished greedily, or some turn left out */
    bool given_up;  /* the budget ran out, and what comes back means nothing */
} Solver;

static bool endgame_is_known(const Common *common)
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
    int count = list_candidates(common, &state->hands[common->on_turn - 1], turns, MOST_CANDIDATES);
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
    solver->budget -= play_out(&state);
    return lead_of(&state.common, before->common.on_turn);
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
        rank_candidate(candidates, i, count, next);
    }
}

/* Searches the candidates ever deeper, until it has seen every line to its end or the budget is
 * used up; where it stops short, both play on greedily. Then the best comes first, with the final
 * lead as its worth. The others' worths are only upper bounds, unless `value_all`. True if the
 * worths are exact. */
static bool solve_endgame(const QwirkleView *view, Candidate *candidates, int count, bool value_all,
                          long budget)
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

/* The default budget takes about as long as 100 greedy games. A known endgame gets more. */
enum { USUAL_BUDGET = 8000, ENDING_FACTOR = 2, CANDIDATES_TRIED = 32 };

/* A review gives advice only if the gain is certain to be at least this many points. */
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
    bool known = endgame_is_known(&view->common);
    Candidate candidates[MOST_CANDIDATES];
    int count = list_candidates(&view->common, &view->hand, candidates,
                                known ? MOST_CANDIDATES : CANDIDATES_TRIED);
    if (!known)
        return best_by_rollouts(view, candidates, count, rng, budget);
    if (count > 1)
        solve_endgame(view, candidates, count, false, ENDING_FACTOR * budget);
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
    solve_endgame(view, pair, 2, true, 2L * ENDING_FACTOR * USUAL_BUDGET);
    bool still_first = memcmp(&first, &pair[0].turn, sizeof first) == 0;
    return (Gain){still_first ? (double)(pair[0].worth - pair[1].worth) / POINT : 0};
}

/* The rollouts that chose a winner overrate it, so the gain is measured on new ones. */
bool qwirkle_review(const View *before, const Move *made, Advice *advice)
{
    const QwirkleView *view = qwirkle_seen(before);
    Turn turn = turn_from_move(made);
    Rng rng = {(uint64_t)view->common.turn};
    Candidate pair[] = {think(view, &rng, USUAL_BUDGET), candidate_of(&view->common.table, &turn)};
    Move better = turn_as_move(&pair[0].turn);
    if (memcmp(&better, made, sizeof better) == 0)
        return false;
    Gain gain = endgame_is_known(&view->common) ? gain_in_ending(view, pair)
                                                : gain_by_rollouts(view, pair, &rng, USUAL_BUDGET);
    if (gain.mean - 2 * gain.error < CLEAR_GAIN)
        return false;
    *advice = (Advice){better, (int)lround(gain.mean)};
    return true;
}
