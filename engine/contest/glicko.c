/* The letters are those of Glickman's "Example of the Glicko-2 system". */
#include "engine/contest/glicko.h"

#include <math.h>

static const double SCALE = 173.7178, TOLERANCE = 0.000001;

/* Keeps the variance finite when a result is all but certain. */
static const double LEAST_CHANCE = 1e-12;

typedef struct {
    double phi, sigma, tau;
    double v;     /* the variance of a rating that these games alone would give */
    double delta; /* the change that they alone would give */
} Evidence;

static double square(double x)
{
    return x * x;
}

/* Zero where x is the logarithm of the new volatility's square. */
static double f(const Evidence *seen, double x)
{
    double spread = square(seen->phi) + seen->v + exp(x);
    return exp(x) * (square(seen->delta) - spread) / (2 * square(spread)) -
           (x - log(square(seen->sigma))) / square(seen->tau);
}

static double beyond_the_root(const Evidence *seen, double a)
{
    double surprise = square(seen->delta) - square(seen->phi) - seen->v;
    if (surprise > 0)
        return log(surprise);
    int k = 1;
    while (f(seen, a - k * seen->tau) < 0)
        k++;
    return a - k * seen->tau;
}

/* By the Illinois method. */
static double new_volatility(const Evidence *seen)
{
    double a = log(square(seen->sigma)), b = beyond_the_root(seen, a);
    double fa = f(seen, a), fb = f(seen, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * fa / (fb - fa), fc = f(seen, c);
        if (fc * fb <= 0) {
            a = b;
            fa = fb;
        } else {
            fa /= 2;
        }
        b = c;
        fb = fc;
    }
    return exp(a / 2);
}

Rating glicko_period(const RatingRules *rules, Rating before, const Bout *bouts, int count)
{
    double information = 0, gain = 0;
    for (int i = 0; i < count; i++) {
        double g = 1 / sqrt(1 + 3 * square(bouts[i].opponent.deviation / SCALE / G_PI));
        double lead = (before.rating - bouts[i].opponent.rating) / SCALE;
        double expected = fmin(fmax(1 / (1 + exp(-g * lead)), LEAST_CHANCE), 1 - LEAST_CHANCE);
        information += square(g) * expected * (1 - expected);
        gain += g * (bouts[i].score - expected);
    }
    Evidence seen = {before.deviation / SCALE, before.volatility, rules->tau, 1 / information,
                     gain / information};
    double sigma = new_volatility(&seen);
    double phi = 1 / sqrt(1 / (square(seen.phi) + square(sigma)) + information);
    return (Rating){before.rating + SCALE * square(phi) * gain,
                    fmin(SCALE * phi, rules->start.deviation), sigma};
}

Rating glicko_idle(const RatingRules *rules, Rating before, gint64 seconds)
{
    gint64 periods = MAX(seconds, 0) / rules->idle_period;
    double variance =
        square(before.deviation) + (double)periods * square(SCALE * before.volatility);
    before.deviation = fmin(sqrt(variance), rules->start.deviation);
    return before;
}
