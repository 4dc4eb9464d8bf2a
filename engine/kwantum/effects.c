#include "engine/kwantum/effects.h"

#include <string.h>

typedef struct {
    const Rules *rules;
    Table *table;
    Survey *survey;
    const Listener *listener;
} Run;

void kwantum_report_bonds(const Table *table, const Survey *before, const Survey *now,
                          const Listener *listener)
{
    for (int i = 0; i < now->pair_count; i++) {
        const Pair *pair = &now->pairs[i];
        if (pair->tie == TIE_BOND &&
            !holds(kwantum_tied_to(before, TIE_BOND, only(pair->from)), pair->to))
            listener->hear(&(Effect){EFFECT_BOND, pair_pieces(pair), table, .pair = pair},
                           listener->data);
    }
}

static Pieces repelled(const Survey *survey)
{
    return survey->tied[TIE_OPPOSITION] & ~survey->tied[TIE_BOND];
}

static Pieces free_pieces(const Table *table, const Survey *survey)
{
    Pieces touched = 0, held = survey->tied[TIE_BOND] | survey->tied[TIE_ATTRACTION];
    for (int i = 0; i < survey->pair_count; i++) {
        const Pair *pair = &survey->pairs[i];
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
        kwantum_survey_again(run->rules, run->table, run->survey);
        return;
    }
    Survey before = *run->survey;
    kwantum_survey_again(run->rules, run->table, run->survey);
    run->listener->hear(&(Effect){kind, pieces, run->table, &before}, run->listener->data);
    kwantum_report_bonds(run->table, &before, run->survey, run->listener);
}

/* Whether one of the `rounds` of repelling began from the present position. They are played again
 * rather than remembered, which needs no memory. It is seldom work: a piece takes four turns to
 * come round. */
static bool has_come_round(const Run *run, const uint8_t first_facing[PIECES], int rounds)
{
    if (rounds < SIDES)
        return false;
    Table table = *run->table;
    Survey survey = *run->survey;
    memcpy(table.facing, first_facing, sizeof table.facing);
    for (int round = 0; round + SIDES <= rounds; round++) {
        if (memcmp(table.facing, run->table->facing, sizeof table.facing) == 0)
            return true;
        kwantum_survey_again(run->rules, &table, &survey);
        turn_pieces(&table, repelled(&survey));
    }
    return false;
}

/* False if it goes round, which stops all effects. */
static bool repel_until_still(const Run *run)
{
    uint8_t first_facing[PIECES];
    memcpy(first_facing, run->table->facing, sizeof first_facing);
    for (int rounds = 0; repelled(run->survey); rounds++) {
        if (has_come_round(run, first_facing, rounds))
            return false;
        turn_at_once(run, EFFECT_REPEL, repelled(run->survey));
    }
    return true;
}

void kwantum_run_effects(const Rules *rules, Table *table, Survey *survey, const Listener *listener)
{
    const Run run = {rules, table, survey, listener};
    Pieces spun = 0;
    while (repel_until_still(&run)) {
        Pieces spinning = free_pieces(table, survey) & ~spun;
        if (!spinning)
            return;
        spun |= spinning;
        turn_at_once(&run, EFFECT_FREE, spinning);
    }
    if (listener)
        listener->hear(&(Effect){EFFECT_ROUND, repelled(survey), table}, listener->data);
}
