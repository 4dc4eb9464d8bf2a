#include "engine/qwirkle/ending.h"

#include "engine/qwirkle/trials.h"

enum { UNBEATABLE = 1000000 };

typedef struct {
    long budget;
    bool cut_short; /* some line was finished greedily, or some turn left out */
    bool given_up;  /* the budget ran out, and what comes back means nothing */
} Solver;

bool qwirkle_ending_is_known(const Common *common)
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
        qwirkle_candidates(common, &state->hands[common->on_turn - 1], turns, MOST_CANDIDATES);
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
    return qwirkle_lead(&state.common, before->common.on_turn);
}

/* Sorts those that it gets to. The first was the best so far, so whatever beats it is better. */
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

bool qwirkle_solve_ending(const QwirkleView *view, Candidate *candidates, int count, bool value_all,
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
