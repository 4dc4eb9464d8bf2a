/* Fits the weights of Qwirkle's master by selfplay, and prints engine/qwirkle/weights.c.
 *
 * It starts from zero. In each round two players take the turn that the weights rank first, and the
 * weights are then fitted again: the leads to come by least squares, and the odds of the tiles kept
 * by a Newton step of a logistic regression that tells the real tiles from random ones. */
#include <math.h>
#include <stdio.h>

#include "engine/qwirkle/guess.h"
#include "engine/qwirkle/master.h"

enum { ROUNDS = 8, USUAL_GAMES = 4000, MOST_TURNS = 400, SWEEPS = 300 };

/* Weighing few turns is faster. But weights that never meet the odd turns overrate them, swaps
 * above all, so one move in a few weighs many. */
enum { FEW_TURNS = 20, MANY_TURNS = 128, ONE_IN = 4 };

/* How much of a turn's target is what really followed. The rest is the weights' own estimate at the
 * player's next turn, which has less luck in it. */
static const double TRUST_IN_OUTCOME = 0.4;

/* What the earlier rounds still count for. */
static const double MEMORY = 0.6;

/* The normal equations of a linear model. */
typedef struct {
    int size;
    double ridge; /* pulls the weights of rare features to zero */
    double products[ON_TURN_FEATURES][ON_TURN_FEATURES], targets[ON_TURN_FEATURES];
    double solution[ON_TURN_FEATURES];
} Regression;

typedef struct {
    Weights weights;
    Regression moved, on_turn, kept;
    double squared_errors, tiles_left;
} Fit;

typedef struct {
    Features moved, on_turn;
    int points, greedy_points, in_bag, tiles_left;
} Step;

static void observe(Regression *model, const Features *features, double target, double weight)
{
    for (int i = 0; i < features->count; i++) {
        double value = weight * features->all[i].times;
        model->targets[features->all[i].index] += value * target;
        for (int j = 0; j < features->count; j++)
            model->products[features->all[i].index][features->all[j].index] +=
                value * features->all[j].times;
    }
}

/* Solves by Gauss and Seidel's method, and then lets what was observed fade. */
static void solve(Regression *model, int *weights)
{
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int i = 0; i < model->size; i++) {
            double rest = model->targets[i] - model->ridge * model->solution[i];
            for (int j = 0; model->products[i][i] > 0 && j < model->size; j++)
                rest -= model->products[i][j] * model->solution[j];
            model->solution[i] += rest / (model->products[i][i] + model->ridge);
        }
    for (int i = 0; i < model->size; i++) {
        weights[i] = (int)lround(WEIGHT_UNIT * model->solution[i]);
        model->targets[i] *= MEMORY;
        for (int j = 0; j < model->size; j++)
            model->products[i][j] *= MEMORY;
    }
}

static double estimate(const Features *features, const int *weights)
{
    return (double)qwirkle_weigh(features, weights) / WEIGHT_UNIT;
}

static void observe_kept(Fit *fit, const QwirkleState *state, const Hand *really_kept, Rng *rng)
{
    QwirkleView view = {.seat = state->common.on_turn};
    view.hand = state->hands[view.seat - 1];
    common_copy(&view.common, &state->common);
    Table before;
    qwirkle_table_before(&view.common, &before);
    Hand hands[] = {qwirkle_any_kept(&view, rng), *really_kept};
    for (int real = 0; real < 2; real++) {
        Features features;
        qwirkle_features_kept(&view.common, &before, &hands[real], &features);
        double logit = estimate(&features, fit->weights.kept), chance = 1 / (1 + exp(-logit));
        double slope = MAX(chance * (1 - chance), 0.01);
        observe(&fit->kept, &features, logit + (real - chance) / slope, slope);
    }
}

static void play_step(Fit *fit, QwirkleState *state, Step *step, Rng *rng)
{
    const Common *common = &state->common;
    int seat = common->on_turn, score = common->score[seat - 1];
    const Hand *hand = &state->hands[seat - 1];
    Candidate best[MANY_TURNS];
    qwirkle_rank_by_weights(common, hand, &fit->weights, best,
                            rng_below(rng, ONE_IN) ? FEW_TURNS : MANY_TURNS);
    step->in_bag = common->in_bag;
    step->tiles_left = ALL_COPIES - common->table.tile_count;
    step->greedy_points = qwirkle_features_on_turn(common, hand, &step->on_turn);
    qwirkle_features_moved(common, hand, &best->turn, &step->moved);
    Hand kept = qwirkle_kept_after(hand, &best->turn);
    qwirkle_play(state, &best->turn, best->points);
    step->points = common->score[seat - 1] - score;
    if (common->on_turn && common->in_bag && common->last.kept)
        observe_kept(fit, state, &kept, rng);
}

/* Goes back from the last turn. `to_come` is the lead that the mover gains from a turn on. */
static void observe_game(Fit *fit, const Step *steps, int count)
{
    double to_come[2] = {0}, outcome = 0;
    for (int i = count - 1; i >= 0; i--) {
        const Step *step = &steps[i];
        double after = to_come[i % 2] - (i + 1 < count ? steps[i + 1].points : 0);
        double expected = estimate(&step->moved, fit->weights.moved);
        observe(&fit->moved, &step->moved, after, 1);
        observe(&fit->on_turn, &step->on_turn, step->points + after - step->greedy_points, 1);
        fit->squared_errors += pow(-outcome - expected, 2);
        fit->tiles_left += step->tiles_left;
        outcome = step->points - outcome;
        double trust = step->in_bag ? TRUST_IN_OUTCOME : 1;
        to_come[i % 2] = step->points + trust * after + (1 - trust) * expected;
    }
}

static void play_round(Fit *fit, int games, Rng *rng)
{
    g_autofree Step *steps = g_new(Step, MOST_TURNS);
    fit->squared_errors = fit->tiles_left = 0;
    for (int game = 0; game < games; game++) {
        QwirkleState state = {0};
        qwirkle_start(&state, 2, "", false);
        qwirkle_redeal(&state, rng);
        int count = 0;
        while (state.common.on_turn && count < MOST_TURNS)
            play_step(fit, &state, &steps[count++], rng);
        observe_game(fit, steps, count);
    }
    solve(&fit->moved, fit->weights.moved);
    solve(&fit->on_turn, fit->weights.on_turn);
    solve(&fit->kept, fit->weights.kept);
    fit->weights.variance = (int)lround(WEIGHT_UNIT * fit->squared_errors / fit->tiles_left);
}

static void print_weights(const char *name, const int *weights, int count)
{
    printf("    .%s = {", name);
    for (int i = 0; i < count; i++)
        printf("%s%5d,", i % 12 ? " " : "\n        ", weights[i]);
    printf("\n    },\n");
}

int main(int argc, char **argv)
{
    gint64 games = USUAL_GAMES;
    if (argc > 2 ||
        (argc == 2 && !g_ascii_string_to_signed(argv[1], 10, 1, 1000000, &games, NULL))) {
        fprintf(stderr, "usage: fit_qwirkle [GAMES-A-ROUND] >engine/qwirkle/weights.c\n");
        return 2;
    }
    static Fit fit;
    fit.moved.size = POSITION_FEATURES;
    fit.on_turn.size = ON_TURN_FEATURES;
    fit.kept.size = KEPT_FEATURES;
    fit.moved.ridge = fit.on_turn.ridge = 40;
    fit.kept.ridge = 2;
    Rng rng = {1};
    for (int round = 1; round <= ROUNDS; round++)
        play_round(&fit, (int)games, &rng);
    printf("/* Written by tests/bench/fit_qwirkle.c, from %d rounds of %d games. */\n"
           "#include \"engine/qwirkle/features.h\"\n\n"
           "/* clang-format off */\nconst Weights QWIRKLE_WEIGHTS = {\n",
           ROUNDS, (int)games);
    print_weights("moved", fit.weights.moved, POSITION_FEATURES);
    print_weights("on_turn", fit.weights.on_turn, ON_TURN_FEATURES);
    print_weights("kept", fit.weights.kept, KEPT_FEATURES);
    printf("    .variance = %d,\n};\n/* clang-format on */\n", fit.weights.variance);
    return 0;
}
