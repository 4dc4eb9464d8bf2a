/* Fits the weights of the Kwantumspel's master by selfplay, and prints engine/kwantum/weights.c.
 *
 *     fit_kwantum [ROUNDS]
 *
 * It starts from random weights. Each round plays games with the weights so far, and then moves the
 * network's estimate of each position towards what the searches found later in that game. */
#include <math.h>
#include <stdio.h>

#include "engine/bots/bot.h"
#include "engine/kwantum/kwantum.h"
#include "engine/kwantum/master.h"
#include "engine/play.h"

enum { USUAL_ROUNDS = 80, GAMES_A_ROUND = 250, BATCH = 128, BATCHES_A_ROUND = 1200 };

/* The budget of a move grows from the first round to the last. */
enum { FIRST_BUDGET = 100, LAST_BUDGET = 500 };

/* One move in so many is by lot, since a search mostly estimates positions after poor moves. */
enum { RANDOM_MOVE_ODDS = 10 };

/* The share of a position's target that comes from the next position's target. */
static const float LATER_SHARE = 0.7F;

/* The step shrinks from the first round to the last. An error counts for at most so many points. */
static const float FIRST_STEP = 0.003F, LAST_STEP = 0.0003F, DECAY = 0.03F, LARGEST_ERROR = 8;

/* Every other game is the competition game, and the rest go round this list. */
static const char *const OTHER_GAMES[] = {
    "rules=1",
    "rules=2 start=straight",
    "rules=2 variant=spinfield",
    "rules=2 variant=unit field=closed",
    "rules=2 variant=domino",
    "rules=2 start=fixed",
    "rules=2 variant=spinunitfield",
    "rules=2 field=closed",
    "rules=2 variant=spinunit",
    "rules=1 variant=spinfield field=closed start=straight",
    "rules=2 variant=unit start=straight",
    "rules=1 variant=domino",
    "rules=1 variant=spinunitfield field=escape start=fixed frame=2x6",
    "rules=1 variant=spinunit field=closed",
};

typedef struct {
    Kwantum game;
    float lead;  /* in points: what the search found, and after the game the target */
    bool by_lot; /* the move that followed */
} Sample;

/* The last row holds the output weights. */
enum { OUTPUT = FEATURES, ROWS };
typedef float Matrix[ROWS][UNITS];

typedef struct {
    Matrix weights;
    Matrix slope, mean_slope, mean_square; /* for Adam */
    GArray *samples;
    Rng rng;
} Fit;

static Kwantum start_game(const char *options)
{
    g_autofree char *seed = seed_hash("fit");
    g_autoptr(GError) error = NULL;
    g_auto(Setup) setup = {0};
    Kwantum game = {0};
    json_auto_t *words = options_parse(options, &error);
    if (!words || !setup_check(&setup, &KWANTUM, words, 2, seed, &error) ||
        !KWANTUM.start((State *)&game, &setup, &error))
        g_error("%s: %s", options, error->message);
    return game;
}

static void round_weights(const Fit *fit, Weights *weights)
{
    for (int row = 0; row < ROWS; row++) {
        int16_t *whole = row == OUTPUT ? weights->output : weights->input[row];
        for (int unit = 0; unit < UNITS; unit++)
            whole[unit] = (int16_t)CLAMP(lrintf(fit->weights[row][unit] * WEIGHT_ONE),
                                         -LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
}

/* Works back from the end. What follows a move by lot says nothing about the position before it. */
static void set_targets(Sample *samples, int count, const Kwantum *end)
{
    Status status = kwantum_status(end);
    float later = (float)(status.score[0] - status.score[1]); /* the first seat's lead */
    for (int i = count - 1; i >= 0; i--) {
        Sample *sample = &samples[i];
        float sign = sample->game.on_turn == 1 ? 1 : -1;
        if (!sample->by_lot)
            sample->lead += LATER_SHARE * (sign * later - sample->lead);
        later = sign * sample->lead;
    }
}

static void play_game(Fit *fit, Kwantum game, Thinking thinking)
{
    guint first = fit->samples->len;
    while (!game.ending) {
        Sample sample = {game, .by_lot = rng_below(&fit->rng, RANDOM_MOVE_ODDS) == 0};
        Position position;
        kwantum_position(&sample.game, &position);
        Candidate best = kwantum_best(&position, &fit->rng, thinking);
        sample.lead = (float)best.lead / LEAD_POINT;
        if (sample.by_lot) {
            KwantumView view = {game, game.on_turn};
            Move move = bot_any_move(&KWANTUM, (const View *)&view, &fit->rng);
            best.action = action_of(&move);
        }
        kwantum_play(&position, &best.action, &game, NULL);
        g_array_append_val(fit->samples, sample);
    }
    set_targets(&g_array_index(fit->samples, Sample, first), (int)(fit->samples->len - first),
                &game);
}

static void add_row(float *restrict sum, const float *restrict row, float times)
{
    for (int unit = 0; unit < UNITS; unit++)
        sum[unit] += times * row[unit];
}

/* Adds the sample's part of the slope, and returns its error in points. */
static float learn_from(Fit *fit, const Sample *sample)
{
    Position position;
    Features features;
    kwantum_position(&sample->game, &position);
    kwantum_features(&position, &features);
    float sums[UNITS] = {0}, passed[UNITS], error = (float)features.lead - sample->lead;
    for (int i = 0; i < features.count; i++)
        add_row(sums, fit->weights[features.present[i].feature], features.present[i].amount);
    for (int unit = 0; unit < UNITS; unit++) {
        passed[unit] = sums[unit] > 0 ? fit->weights[OUTPUT][unit] : 0;
        sums[unit] = MAX(sums[unit], 0);
        error += sums[unit] * passed[unit];
    }
    float pull = CLAMP(error, -LARGEST_ERROR, LARGEST_ERROR) / BATCH;
    add_row(fit->slope[OUTPUT], sums, pull);
    for (int i = 0; i < features.count; i++)
        add_row(fit->slope[features.present[i].feature], passed,
                pull * (float)features.present[i].amount);
    return error;
}

/* Adam, with weight decay. The tiny slope keeps an unused feature's means from underflowing. */
static void take_step(Fit *fit, float step)
{
    for (int row = 0; row < ROWS; row++) {
        for (int unit = 0; unit < UNITS; unit++) {
            float slope = fit->slope[row][unit] + 1e-12F, *weight = &fit->weights[row][unit];
            float *mean = &fit->mean_slope[row][unit], *square = &fit->mean_square[row][unit];
            *mean += 0.1F * (slope - *mean);
            *square += 0.005F * (slope * slope - *square);
            *weight -= step * (*mean / (sqrtf(*square) + 1e-3F) + DECAY * *weight);
            fit->slope[row][unit] = 0;
        }
    }
}

/* Learns from the later half of all games so far. Returns the mean error in points. */
static double learn(Fit *fit, float step)
{
    int first = (int)fit->samples->len / 2, count = (int)fit->samples->len - first;
    int batches = MIN(BATCHES_A_ROUND, 4 * count / BATCH);
    double errors = 0;
    for (int batch = 0; batch < batches; batch++) {
        for (int i = 0; i < BATCH; i++) {
            int drawn = first + rng_below(&fit->rng, count);
            errors += fabsf(learn_from(fit, &g_array_index(fit->samples, Sample, drawn)));
        }
        take_step(fit, step);
    }
    return errors / batches / BATCH;
}

static void run_round(Fit *fit, int round, int rounds)
{
    Weights weights;
    round_weights(fit, &weights);
    Thinking thinking = {&weights, FIRST_BUDGET + (LAST_BUDGET - FIRST_BUDGET) * round / rounds};
    for (int i = 0; i < GAMES_A_ROUND; i++) {
        const char *options = i % 2 ? OTHER_GAMES[i / 2 % G_N_ELEMENTS(OTHER_GAMES)] : "rules=2";
        play_game(fit, start_game(options), thinking);
    }
    double error = learn(fit, FIRST_STEP + (LAST_STEP - FIRST_STEP) * (float)round / (float)rounds);
    g_printerr("round %d of %d: %u positions, mean error %.2f points\n", round + 1, rounds,
               fit->samples->len, error);
}

static void print_row(const int16_t *row)
{
    for (int unit = 0; unit < UNITS; unit++)
        printf("%s%d", unit ? "," : "{", row[unit]);
    puts("},");
}

static void print_weights(const Fit *fit, int rounds)
{
    Weights weights;
    round_weights(fit, &weights);
    printf("/* Written by `tests/bench/fit_kwantum %d`, from %d games. Don't edit it. */\n"
           "#include \"engine/kwantum/evaluation.h\"\n\n"
           "G_STATIC_ASSERT(FEATURES == %d && UNITS == %d); /* or else fit them again */\n\n"
           "/* clang-format off */\nconst Weights KWANTUM_WEIGHTS = {.input = {\n",
           rounds, rounds * GAMES_A_ROUND, FEATURES, UNITS);
    for (int feature = 0; feature < FEATURES; feature++)
        print_row(weights.input[feature]);
    puts("}, .output =");
    print_row(weights.output);
    puts("};");
}

int main(int argc, char **argv)
{
    gint64 rounds = USUAL_ROUNDS;
    if (argc > 2 || (argc == 2 && !g_ascii_string_to_signed(argv[1], 10, 1, 1000, &rounds, NULL))) {
        g_printerr("usage: fit_kwantum [ROUNDS], with 1 to 1000 rounds\n");
        return 2;
    }
    g_autofree Fit *fit = g_new0(Fit, 1);
    g_autoptr(GArray) samples = fit->samples = g_array_new(false, false, sizeof(Sample));
    for (int row = 0; row < ROWS; row++)
        for (int unit = 0; unit < UNITS; unit++)
            fit->weights[row][unit] =
                (float)(rng_below(&fit->rng, 201) - 100) / (row == OUTPUT ? 300.F : 1000.F);
    for (int round = 0; round < rounds; round++)
        run_round(fit, round, (int)rounds);
    print_weights(fit, (int)rounds);
    return 0;
}
