#include "engine/qwirkle/bots.h"

#include "engine/bots/bot.h"
#include "engine/qwirkle/master.h"
#include "engine/qwirkle/qwirkle.h"
#include "engine/qwirkle/search.h"

/* `strong` compares turns by guessing the unseen tiles and playing on. */
/* A rollout makes a candidate on one guess of the unseen tiles, lets the others answer greedily,
 * and ends with the mover's own next turn. All candidates get the same guesses, so luck cancels
 * out. */

/* With no more tiles than this in the bag, it matters who finishes: rollouts go on to the end. */
enum { NEAR_THE_END = 6 };

/* The worth that a candidate comes with counts as this many rollouts. */
enum { FIRST_IMPRESSION = 2 };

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
        qwirkle_play_greedily(&state);
    *budget -= state.common.turn - guess->common.turn;
    return qwirkle_lead_of(&state.common, seat) +
           (state.common.on_turn ? next_turns_worth(&state) : 0);
}

/* Adds at least one rollout to each candidate's worth. Returns the positions used. */
static long try_all(const QwirkleView *view, Candidate *candidates, int count, Rng *rng,
                    long budget)
{
    long left = budget;
    int lead = qwirkle_lead_of(&view->common, view->seat);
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
            qwirkle_rank_candidate(candidates, i, count, candidates[i]);
    }
    return candidates[0];
}

/* The default budget takes about as long as 100 greedy games. A known endgame gets more. */
enum { USUAL_BUDGET = 8000, ENDING_FACTOR = 2, CANDIDATES_TRIED = 32 };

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
    bool known = qwirkle_endgame_is_known(&view->common);
    Candidate candidates[MOST_CANDIDATES];
    int count = qwirkle_list_candidates(&view->common, &view->hand, candidates,
                                        known ? MOST_CANDIDATES : CANDIDATES_TRIED);
    if (!known)
        return best_by_rollouts(view, candidates, count, rng, budget);
    if (count > 1)
        qwirkle_solve_endgame(view, candidates, count, false, ENDING_FACTOR * budget);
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
    {"master", qwirkle_choose_master},
    {0},
};
