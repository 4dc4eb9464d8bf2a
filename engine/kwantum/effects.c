#include "engine/kwantum/effects.h"

#include <string.h>

typedef struct {
    const Rules *rules;
    Table *table;
    Ties *ties;
    const Listener *listener;
} Run;

void kwantum_report_bonds(const Table *table, const Ties *before, const Ties *now,
                          const Listener *listener)
{
    for (int i = 0; i < now->pair_count; i++) {
        const Pair *pair = &now->pairs[i];
        if (pair->tie == TIE_BOND &&
            !holds(kwantum_tied_to(before, TIE_BOND, only(pair->from)), pair->to))
            listener->on_effect(&(Effect){EFFECT_BOND, pair_pieces(pair), table, .pair = pair},
                                listener->data);
    }
}

static Pieces repelled(const Ties *ties)
{
    return ties->tied[TIE_OPPOSITION] & ~ties->tied[TIE_BOND];
}

static Pieces free_pieces(const Table *table, const Ties *ties)
{
    Pieces touched = 0, held = ties->tied[TIE_BOND] | ties->tied[TIE_ATTRACTION];
    for (int i = 0; i < ties->pair_count; i++) {
        const Pair *pair = &ties->pairs[i];
        if (!pair->touching)
            continue;
        touched |= pair_pieces(pair);
        if (same_spin(table, pair->from, pair->to))
            held |= pair_pieces(pair);
    }
    return touched & ~held;
}

static void turn_at_once(const Run *run, EffectKind kind, Pieces pieces)
{
    turn_pieces(run->table, pieces);
    if (!run->listener) {
        kwantum_update_ties(run->rules, run->table, run->ties);
        return;
    }
    Ties before = *run->ties;
    kwantum_update_ties(run->rules, run->table, run->ties);
    run->listener->on_effect(&(Effect){kind, pieces, run->table, &before}, run->listener->data);
    kwantum_report_bonds(run->table, &before, run->ties, run->listener);
}

/* Whether one of the `rounds` of repelling began from the present position. They are played again
 * rather than remembered, which needs no memory. It is seldom work: a piece takes four turns to
 * come round. */
static bool has_come_round(const Run *run, const uint8_t first_facing[PIECES], int rounds)
{
    if (rounds < SIDES)
        return false;
    Table table = *run->table;
    Ties ties = *run->ties;
    memcpy(table.facing, first_facing, sizeof table.facing);
    for (int round = 0; round + SIDES <= rounds; round++) {
        if (memcmp(table.facing, run->table->facing, sizeof table.facing) == 0)
            return true;
        kwantum_update_ties(run->rules, &table, &ties);
        turn_pieces(&table, repelled(&ties));
    }
    return false;
}

/* False if it goes round, which stops all effects. */
static bool repel_until_still(const Run *run)
{
    uint8_t first_facing[PIECES];
    memcpy(first_facing, run->table->facing, sizeof first_facing);
    for (int rounds = 0; repelled(run->ties); rounds++) {
        if (has_come_round(run, first_facing, rounds))
            return false;
        turn_at_once(run, EFFECT_REPEL, repelled(run->ties));
    }
    return true;
}

void kwantum_run_effects(const Rules *rules, Table *table, Ties *ties, const Listener *listener)
{
    const Run run = {rules, table, ties, listener};
    Pieces spun = 0;
    while (repel_until_still(&run)) {
        Pieces spinning = free_pieces(table, ties) & ~spun;
        if (!spinning)
            return;
        spun |= spinning;
        turn_at_once(&run, EFFECT_FREE, spinning);
    }
    if (listener)
        listener->on_effect(&(Effect){EFFECT_ROUND, repelled(ties), table}, listener->data);
}
