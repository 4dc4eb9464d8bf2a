/* A series of selfplay games, shared out over threads. */
#pragma once

#include "engine/bots/selfplay.h"

/* Repeated games are looked for among this many. */
enum { SERIES_COMPARED = 1000000 };

typedef struct {
    Tally tally;
    gint64 repeats; /* games with the very moves of an earlier one */
    double seconds;
} Series;

/* Plays games 0 to `games` - 1. Shows progress if standard error is a terminal. */
Series series_play(const Selfplay *selfplay, gint64 games, int jobs);
