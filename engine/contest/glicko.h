/* Glickman's Glicko-2, on the familiar scale where a newcomer has 1500. */
#pragma once

#include <glib.h>

typedef struct {
    double rating, deviation, volatility;
} Rating;

typedef struct {
    Rating start; /* its deviation is also the most that anyone's can be */
    double tau;
    gint64 idle_period; /* seconds without a game that make an empty period */
} RatingRules;

typedef struct {
    Rating opponent;
    double score; /* 1, a half or 0 */
} Bout;

/* After one period with these games, at least one. */
Rating glicko_period(const RatingRules *rules, Rating before, const Bout *bouts, int count);

/* After the empty periods that fit whole in `seconds`. */
Rating glicko_idle(const RatingRules *rules, Rating before, gint64 seconds);
