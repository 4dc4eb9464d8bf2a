/* A trial makes a candidate on one guess of the unseen tiles, lets the others answer greedily, and
 * ends with the mover's own next turn. All candidates get the same guesses, so luck cancels out. */
#include "engine/qwirkle/trials.h"

#include <math.h>

#include "engine/qwirkle/bots.h"

/* With no more tiles than this in the bag, it matters who finishes: trials go on to the end. */
enum { NEAR_THE_END = 6 };

/* The worth that a candidate comes with counts as this many trials. */
enum { FIRST_IMPRESSION = 2 };

static void play_greedily(QwirkleState *state)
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
        play_greedily(state);
    return turns;
}

int qwirkle_lead(const Common *common, int seat)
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
        qwirkle_play_out(&state);
    while (state.common.on_turn && state.common.on_turn != seat)
        play_greedily(&state);
    *budget -= state.common.turn - guess->common.turn;
    return qwirkle_lead(&state.common, seat) +
           (state.common.on_turn ? next_turns_worth(&state) : 0);
}

/* Adds at least one trial to each candidate's worth. Returns the positions used. */
static long try_all(const QwirkleView *view, Candidate *candidates, int count, Rng *rng,
                    long budget)
{
    long left = budget;
    int lead = qwirkle_lead(&view->common, view->seat);
    QwirkleState guess;
    do {
        qwirkle_sample(view, rng, &guess);
        for (int i = 0; i < count; i++)
            candidates[i].worth += try_candidate(&guess, &candidates[i], &left) - lead;
    } while (left > 0);
    return budget - left;
}

/* Each round gets an equal part of the budget, and drops the worse half. */
Candidate qwirkle_best_by_trials(const QwirkleView *view, Candidate *candidates, int count,
                                 Rng *rng, long budget)
{
    for (int i = 0; i < count; i++)
        candidates[i].worth *= FIRST_IMPRESSION;
    for (; count > 1; count = (count + 1) / 2) {
        budget -= try_all(view, candidates, count, rng, budget / (long)g_bit_storage(count - 1));
        for (int i = 1; i < count; i++)
            qwirkle_rank_candidate(candidates, i, count, candidates[i]);
    }
    return candidates[0];
}

Gain qwirkle_gain_by_trials(const QwirkleView *view, const Candidate pair[2], Rng *rng, long budget)
{
    double sum = 0, squares = 0;
    int trials = 0;
    QwirkleState guess;
    for (; budget > 0 || trials < 2; trials++) {
        qwirkle_sample(view, rng, &guess);
        int first = try_candidate(&guess, &pair[0], &budget);
        double gain = (double)(first - try_candidate(&guess, &pair[1], &budget)) / POINT;
        sum += gain;
        squares += gain * gain;
    }
    double mean = sum / trials;
    return (Gain){mean, sqrt(MAX(squares / trials - mean * mean, 0) / (trials - 1))};
}
