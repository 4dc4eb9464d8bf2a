/* A trial makes a turn on one guess of the unseen tiles, lets the others answer greedily, and
 * judges the position by fitted weights. All turns get the same guesses, so luck cancels out. Leads
 * are in WEIGHT_UNIT. */
#include "engine/qwirkle/master.h"

#include <math.h>

#include "engine/qwirkle/guess.h"
#include "engine/qwirkle/rows.h"

enum { USUAL_BUDGET = 24000, REVIEW_BUDGET = 4000 };

/* The last few turns decide close games, and get this many times the budget. */
enum { LATE_FACTOR = 3, ENDING_FACTOR = 5 };

enum { TURNS_WEIGHED = 128, TURNS_TRIED = 48 };

/* One part in so many of the budget goes to guessing what the last player kept. */
enum { GUESSING_PART = 12 };

/* With no more tiles than this in the bag, it matters who finishes: trials go on to the end. */
enum { NEAR_THE_END = 6 };

/* The worth by which a turn was ranked counts as this many trials. */
enum { FIRST_IMPRESSION = 3 };

/* A review gives advice only if the gain is certain to be at least this many points. */
enum { CLEAR_GAIN = 3 };

typedef struct {
    const QwirkleView *view;
    Rng *rng;
    Guesses guesses;
    bool to_the_end;
} Trials;

typedef struct {
    Candidate candidate;
    gint64 sum; /* of what worth_for_winning gave its trials */
} Entrant;

int qwirkle_rank_by_weights(const Common *common, const Hand *hand, const Weights *weights,
                            Candidate *best, int most)
{
    int count = qwirkle_list_candidates(common, hand, best, most);
    for (int i = 0; i < count; i++) {
        Candidate next = best[i];
        Features features;
        qwirkle_features_moved(common, hand, &next.turn, &features);
        next.worth =
            WEIGHT_UNIT * (next.points + FINISH_BONUS * turn_finishes(common, &next.turn)) +
            qwirkle_weigh(&features, weights->moved);
        qwirkle_rank_candidate(best, i, count, next);
    }
    return count;
}

static int lead_of(const Common *common, int seat)
{
    return qwirkle_lead_of(common, seat) * (WEIGHT_UNIT / POINT);
}

/* An S-shaped curve like the chance of winning, which is steeper as fewer tiles are left. So the
 * bot takes risks when behind, and avoids them when ahead. A tenth of the lead is added, so that it
 * still plays for points in a decided game. */
static gint64 worth_for_winning(const Trials *trials, gint64 lead)
{
    const Common *common = &trials->view->common;
    gint64 tiles = trials->to_the_end ? 2 : ALL_COPIES - common->table.tile_count;
    gint64 width_squared = 2 * tiles * QWIRKLE_WEIGHTS.variance * WEIGHT_UNIT;
    double flattening = sqrt((double)width_squared / (double)(width_squared + lead * lead + 1));
    return llround((double)lead * flattening) + lead / 10;
}

static void trials_begin(Trials *trials, const QwirkleView *view, Rng *rng, long *budget)
{
    trials->view = view;
    trials->rng = rng;
    trials->to_the_end = view->common.in_bag <= NEAR_THE_END;
    qwirkle_guesses_make(&trials->guesses, view, (int)MIN(*budget / GUESSING_PART, MOST_GUESSES),
                         rng);
    *budget -= trials->guesses.count;
}

/* The final lead to expect. Takes the positions that it looks at from `budget`. */
static int try_turn(const Trials *trials, const QwirkleState *guess, const Candidate *candidate,
                    long *budget)
{
    int seat = guess->common.on_turn;
    QwirkleState state;
    qwirkle_state_copy(&state, guess);
    qwirkle_play(&state, &candidate->turn, candidate->points);
    while (state.common.on_turn && state.common.on_turn != seat)
        qwirkle_play_greedily(&state);
    if (trials->to_the_end)
        qwirkle_play_out(&state);
    *budget -= state.common.turn - guess->common.turn;
    if (!state.common.on_turn)
        return lead_of(&state.common, seat);
    Features features;
    int points = qwirkle_features_on_turn(&state.common, &state.hands[seat - 1], &features);
    --*budget;
    return lead_of(&state.common, seat) + WEIGHT_UNIT * points +
           qwirkle_weigh(&features, QWIRKLE_WEIGHTS.on_turn);
}

/* Gives each at least one more trial, and sorts them. Returns the positions used. */
static long try_all(const Trials *trials, Entrant *entrants, int count, long budget)
{
    long left = budget;
    QwirkleState guess;
    do {
        qwirkle_guess(&trials->guesses, trials->view, trials->rng, &guess);
        for (Entrant *next = entrants; next < entrants + count; next++)
            next->sum +=
                worth_for_winning(trials, try_turn(trials, &guess, &next->candidate, &left));
    } while (left > 0);
    for (int i = 1; i < count; i++)
        for (int at = i; at > 0 && entrants[at - 1].sum < entrants[at].sum; at--) {
            Entrant better = entrants[at];
            entrants[at] = entrants[at - 1];
            entrants[at - 1] = better;
        }
    return budget - left;
}

/* Each round gets an equal part of the budget, and drops the worse half. */
static Candidate best_by_trials(const QwirkleView *view, Rng *rng, long budget)
{
    Trials trials;
    trials_begin(&trials, view, rng, &budget);
    Candidate ranked[TURNS_WEIGHED];
    int count = qwirkle_rank_by_weights(&view->common, &view->hand, &QWIRKLE_WEIGHTS, ranked,
                                        TURNS_WEIGHED);
    count = MIN(count, TURNS_TRIED);
    Entrant entrants[TURNS_TRIED] = {0};
    for (int i = 0; i < count; i++) {
        gint64 opinion =
            worth_for_winning(&trials, lead_of(&view->common, view->seat) + ranked[i].worth);
        entrants[i] = (Entrant){ranked[i], FIRST_IMPRESSION * opinion};
    }
    for (; count > 1; count = (count + 1) / 2)
        budget -= try_all(&trials, entrants, count, budget / (long)g_bit_storage(count - 1));
    return entrants[0].candidate;
}

static Candidate think(const QwirkleView *view, Rng *rng, long budget)
{
    if (!qwirkle_endgame_is_known(&view->common))
        return best_by_trials(view, rng,
                              view->common.in_bag <= NEAR_THE_END ? LATE_FACTOR * budget : budget);
    Candidate turns[MOST_CANDIDATES];
    int count = qwirkle_list_candidates(&view->common, &view->hand, turns, MOST_CANDIDATES);
    if (count > 1)
        qwirkle_solve_endgame(view, turns, count, false, ENDING_FACTOR * budget);
    return turns[0];
}

Move qwirkle_choose_master(const View *view, Rng *rng, long budget)
{
    Candidate best = think(qwirkle_seen(view), rng, budget ? budget : USUAL_BUDGET);
    return turn_as_move(&best.turn);
}

/* Reviews. */

typedef struct {
    double mean, error; /* in points; `error` is the mean's standard error */
} Gain;

/* How much better the first turn does than the second. */
static Gain gain_by_trials(const QwirkleView *view, const Candidate pair[2], Rng *rng, long budget)
{
    Trials trials;
    trials_begin(&trials, view, rng, &budget);
    double sum = 0, squares = 0;
    int count = 0;
    QwirkleState guess;
    for (; budget > 0 || count < 2; count++) {
        qwirkle_guess(&trials.guesses, view, rng, &guess);
        int first = try_turn(&trials, &guess, &pair[0], &budget);
        double gain = (double)(first - try_turn(&trials, &guess, &pair[1], &budget)) / WEIGHT_UNIT;
        sum += gain;
        squares += gain * gain;
    }
    double mean = sum / count;
    return (Gain){mean, sqrt(MAX(squares / count - mean * mean, 0) / (count - 1))};
}

static Gain gain_in_ending(const QwirkleView *view, Candidate pair[2])
{
    Turn first = pair[0].turn;
    qwirkle_solve_endgame(view, pair, 2, true, (long)ENDING_FACTOR * REVIEW_BUDGET);
    bool still_first = memcmp(&first, &pair[0].turn, sizeof first) == 0;
    return (Gain){still_first ? (double)(pair[0].worth - pair[1].worth) / POINT : 0};
}

/* A legal turn with its points. */
static Candidate candidate_of(const Table *table, const Turn *turn)
{
    Rows rows = {0};
    if (turn->kind == TURN_PLACE)
        qwirkle_rows_find(table, turn, &rows);
    return (Candidate){*turn, qwirkle_rows_points(&rows)};
}

/* The trials that chose a winner overrate it, so the gain is measured on new ones. */
bool qwirkle_review(const View *before, const Move *made, Advice *advice)
{
    const QwirkleView *view = qwirkle_seen(before);
    Turn turn = turn_from_move(made);
    Rng rng = {(uint64_t)view->common.turn};
    Candidate pair[] = {think(view, &rng, REVIEW_BUDGET), candidate_of(&view->common.table, &turn)};
    Move better = turn_as_move(&pair[0].turn);
    if (memcmp(&better, made, sizeof better) == 0)
        return false;
    Gain gain = qwirkle_endgame_is_known(&view->common)
                    ? gain_in_ending(view, pair)
                    : gain_by_trials(view, pair, &rng, REVIEW_BUDGET);
    if (gain.mean - 2 * gain.error < CLEAR_GAIN)
        return false;
    *advice = (Advice){better, (int)lround(gain.mean)};
    return true;
}
