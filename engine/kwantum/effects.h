/* What happens by itself after a move. */
#pragma once

#include "engine/kwantum/ties.h"

typedef enum {
    EFFECT_BOND,  /* `pair` has just bonded */
    EFFECT_REPEL, /* `pieces` turned out of opposition */
    EFFECT_FREE,  /* `pieces` spun free */
    EFFECT_ROUND, /* `pieces` are still opposed, but the position has come round */
} EffectKind;

typedef struct {
    EffectKind kind;
    Pieces pieces;
    const Table *table; /* afterwards */
    const Ties *cause;  /* for EFFECT_REPEL, the ties before the pieces turned */
    const Pair *pair;
} Effect;

/* Called for each effect in order. The effect is valid only for the call. */
typedef struct {
    void (*on_effect)(const Effect *effect, void *data);
    void *data;
} Listener;

/* Runs the effects, and keeps `ties` up to date. `listener` may be NULL. */
void kwantum_run_effects(const Rules *rules, Table *table, Ties *ties, const Listener *listener);

/* Reports the bonds that `now` has and `before` has not. */
void kwantum_report_bonds(const Table *table, const Ties *before, const Ties *now,
                          const Listener *listener);
