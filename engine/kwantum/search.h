/* Looking ahead: a deepening alpha-beta search. */
#pragma once

#include "engine/kwantum/rules.h"

/* Leads are counted in quarters of a point. */
enum { LEAD_POINT = 4 };

typedef struct {
    Action action;
    int lead;        /* the mover's, at the deepest search that got to this move */
    int lead_before; /* the same, one move less deep */
} Choice;

typedef struct {
    long budget;      /* in positions */
    int win_bonus;    /* in points: what a won game is worth on top of its lead */
    bool points_only; /* loose pieces count for nothing */
    bool value_all; /* else only the best move's lead is right, and the others' are upper bounds */
} Effort;

/* Every legal move, as a Choice. */
GArray *kwantum_choices(const Outlook *outlook);

/* Puts the best first. Of equals, the one that came first stays first. */
void kwantum_search(const Outlook *outlook, Choice *choices, int count, Effort effort);
