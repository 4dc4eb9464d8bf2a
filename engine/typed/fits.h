/* The legal moves that fit what a person described, as a game finds them. */
#pragma once

#include "engine/game.h"

enum { MOST_FITS = 6 };

/* A move's cost is how far it is from the words. Moves within COST_UNUSUAL of the best are kept. */
enum {
    NO_FIT = -1,
    COST_UNUSUAL = 1,  /* the words allow it, but people more often mean another */
    COST_STRAINED = 3, /* it goes against a word that may have been meant loosely */
};

struct Fits {
    Move moves[MOST_FITS + 1]; /* cheapest first */
    int costs[MOST_FITS + 1];
    int count;
    bool described;   /* the text does try to describe a move */
    bool partial;     /* it names a piece without a place, as small talk may */
    bool corrected;   /* a later statement changed an earlier one */
    bool gave_up;     /* there were too many moves to compare */
    Move literal;     /* what the words say, legal or not, if they leave no choice... */
    bool has_literal; /* ...so that the rules can give the reason */
};

/* Does nothing for NO_FIT. */
void fits_add(Fits *fits, const Move *move, int cost);

/* How many of the first moves to offer. It is more than MOST_FITS if too many fit equally well. */
int fits_to_offer(const Fits *fits);
