#include "engine/kwantum/survey.h"

#include <limits.h>
#include <string.h>

static void add_pair(Survey *survey, int from, int to, Side side, int distance)
{
    if (to != NO_PIECE)
        survey->pairs[survey->pair_count++] = (Pair){from, to, side, .touching = distance == 1};
}

static void look_east_and_south(const Table *table, int piece, Pieces others, Survey *survey)
{
    int east = NO_PIECE, south = NO_PIECE, to_east = INT_MAX, to_south = INT_MAX;
    for (EACH_PIECE(other, others)) {
        Square away = square_minus(table->at[other], table->at[piece]);
        if (away.y == 0 && away.x > 0 && away.x < to_east) {
            east = other;
            to_east = away.x;
        } else if (away.x == 0 && away.y > 0 && away.y < to_south) {
            south = other;
            to_south = away.y;
        }
    }
    add_pair(survey, piece, east, EAST, to_east);
    add_pair(survey, piece, south, SOUTH, to_south);
}

void kwantum_survey(const Rules *rules, const Table *table, Survey *survey)
{
    survey->pair_count = 0;
    for (EACH_PIECE(piece, table->laid))
        look_east_and_south(table, piece, table->laid & field_of(rules, piece), survey);
    kwantum_survey_again(rules, table, survey);
}

void kwantum_survey_again(const Rules *rules, const Table *table, Survey *survey)
{
    memset(survey->tied, 0, sizeof survey->tied);
    survey->bonds = 0;
    for (int i = 0; i < survey->pair_count; i++) {
        Pair *pair = &survey->pairs[i];
        pair->tie = pair_tie(rules, table, pair, table->facing[pair->from]);
        survey->tied[pair->tie] |= pair_pieces(pair);
        survey->bonds += pair->tie == TIE_BOND;
    }
}

Pieces kwantum_tied_to(const Survey *survey, Tie tie, Pieces some)
{
    Pieces found = 0;
    for (int i = 0; i < survey->pair_count; i++)
        if (survey->pairs[i].tie == tie && (pair_pieces(&survey->pairs[i]) & some))
            found |= pair_pieces(&survey->pairs[i]);
    return found & ~some;
}

void kwantum_blocks(const Survey *survey, Pieces block[PIECES])
{
    for (int piece = 0; piece < PIECES; piece++)
        block[piece] = only(piece);
    for (int i = 0; i < survey->pair_count; i++) {
        const Pair *pair = &survey->pairs[i];
        if (pair->tie != TIE_BOND)
            continue;
        Pieces joined = block[pair->from] | block[pair->to];
        for (EACH_PIECE(piece, joined))
            block[piece] = joined;
    }
}

static Worth mass(const Table *table, const Pair *pair)
{
    Worth worth = {.piece = pair->from, .other = pair->to};
    if (is_pole(table->facing[pair->to], pair->side))
        worth = (Worth){.piece = pair->to, .other = pair->from};
    if (is_pole(table->facing[worth.piece], pair->side) && same_spin(table, pair->from, pair->to))
        worth.points = value_of(worth.piece);
    return worth;
}

static Worth energy(const Table *table, const Pair *pair)
{
    Worth worth = {.piece = pair->from, .other = pair->to};
    if (value_of(pair->to) > value_of(pair->from))
        worth = (Worth){.piece = pair->to, .other = pair->from};
    int high = value_of(worth.piece), low = value_of(worth.other);
    if (pair->tie != TIE_NONE && high != low && !same_spin(table, pair->from, pair->to))
        worth.points = pair->tie == TIE_OPPOSITION ? high + low : high - low;
    return worth;
}

Worth kwantum_worth(const Rules *rules, const Table *table, const Pair *pair)
{
    Worth worth = pair->tie == TIE_BOND ? mass(table, pair) : energy(table, pair);
    Pieces second_seat = rules->variant == VARIANT_SPINFIELD ? table->black : PURPLE_SET;
    worth.seat = holds(second_seat, worth.piece) ? 2 : 1;
    return worth;
}

void kwantum_score(const Rules *rules, const Table *table, const Survey *survey, int score[2])
{
    score[0] = score[1] = 0;
    for (int i = 0; i < survey->pair_count; i++) {
        if (survey->pairs[i].tie == TIE_NONE)
            continue;
        Worth worth = kwantum_worth(rules, table, &survey->pairs[i]);
        score[worth.seat - 1] += worth.points;
    }
}
