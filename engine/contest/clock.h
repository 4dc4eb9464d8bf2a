/* The arithmetic of a game's clock, in elapsed seconds. */
#pragma once

#include "engine/refusal.h"

typedef struct {
    enum { CLOCK_NONE, CLOCK_MOVE, CLOCK_BANK } kind;
    gint64 start; /* each turn's time, or the bank's start and ceiling */
    gint64 added; /* to the bank after each move */
} Clock;

/* Reads "none", "move=3d" or "bank=7d+1d", with the units s, m, h and d. */
bool clock_parse(const char *text, Clock *clock, GError **error);
