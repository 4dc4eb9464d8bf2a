#include "engine/kwantum/ties.h"

#include <string.h>

/* A field is at most twelve squares wide, so its map can wrap round. */
enum { MAP_SIDE = 16 };

typedef struct {
    uint32_t rows[MAP_SIDE], columns[MAP_SIDE]; /* a bit for each piece, modulo 32 */
    uint8_t pieces[MAP_SIDE][MAP_SIDE];
} Map;

/* How far it is from bit `from` to the next, or MAP_SIDE if there is none. */
static inline unsigned distance_on(uint32_t line, unsigned from)
{
    return __builtin_ctz(((line >> from % 32 | line << -from % 32) & ~1U) | 1U << MAP_SIDE);
}

/* Searches spend their time here, so it has no branches: a pair that isn't one is overwritten. */
static inline Pair *look_east_and_south(const Map *map, int piece, Square at, Pair *next)
{
    unsigned x = (unsigned)at.x % MAP_SIDE, y = (unsigned)at.y % MAP_SIDE;
    unsigned east = distance_on(map->rows[y], at.x), south = distance_on(map->columns[x], at.y);
    *next = (Pair){piece, map->pieces[y][(x + east) % MAP_SIDE], EAST, .touching = east == 1};
    next += east < MAP_SIDE;
    *next = (Pair){piece, map->pieces[(y + south) % MAP_SIDE][x], SOUTH, .touching = south == 1};
    return next + (south < MAP_SIDE);
}

static void add_field_pairs(const Table *table, Pieces lying, Ties *ties)
{
    Map map;
    memset(map.rows, 0, sizeof map.rows);
    memset(map.columns, 0, sizeof map.columns);
    for (EACH_PIECE(piece, lying)) {
        unsigned x = table->at[piece].x, y = table->at[piece].y;
        map.rows[y % MAP_SIDE] |= 1U << x % 32;
        map.columns[x % MAP_SIDE] |= 1U << y % 32;
        map.pieces[y % MAP_SIDE][x % MAP_SIDE] = piece;
    }
    Pair *next = ties->pairs + ties->pair_count;
    for (EACH_PIECE(piece, lying))
        next = look_east_and_south(&map, piece, table->at[piece], next);
    ties->pair_count = (int)(next - ties->pairs);
}

void kwantum_find_ties(const Rules *rules, const Table *table, Ties *ties)
{
    ties->pair_count = 0;
    add_field_pairs(table, table->laid & field_of(rules, 0), ties);
    if (has_two_fields(rules))
        add_field_pairs(table, table->laid & PURPLE_SET, ties);
    kwantum_update_ties(rules, table, ties);
}

void kwantum_update_ties(const Rules *rules, const Table *table, Ties *ties)
{
    memset(ties->tied, 0, sizeof ties->tied);
    ties->bonds = 0;
    for (int i = 0; i < ties->pair_count; i++) {
        Pair *pair = &ties->pairs[i];
        pair->tie = pair_tie(rules, table, pair, table->facing[pair->from]);
        ties->tied[pair->tie] |= pair_pieces(pair);
        ties->bonds += pair->tie == TIE_BOND;
    }
}

Pieces kwantum_tied_to(const Ties *ties, Tie tie, Pieces some)
{
    Pieces found = 0;
    for (int i = 0; i < ties->pair_count; i++)
        if (ties->pairs[i].tie == tie && (pair_pieces(&ties->pairs[i]) & some))
            found |= pair_pieces(&ties->pairs[i]);
    return found & ~some;
}

void kwantum_blocks(const Ties *ties, Pieces block[PIECES])
{
    for (int piece = 0; piece < PIECES; piece++)
        block[piece] = only(piece);
    for (int i = 0; i < ties->pair_count; i++) {
        const Pair *pair = &ties->pairs[i];
        if (pair->tie != TIE_BOND)
            continue;
        Pieces joined = block[pair->from] | block[pair->to];
        for (EACH_PIECE(piece, joined))
            block[piece] = joined;
    }
}

static PairScore mass(const Table *table, const Pair *pair)
{
    PairScore worth = {.piece = pair->from, .other = pair->to};
    if (is_pole(table->facing[pair->to], pair->side))
        worth = (PairScore){.piece = pair->to, .other = pair->from};
    if (is_pole(table->facing[worth.piece], pair->side) && same_spin(table, pair->from, pair->to))
        worth.points = value_of(worth.piece);
    return worth;
}

static PairScore energy(const Table *table, const Pair *pair)
{
    PairScore worth = {.piece = pair->from, .other = pair->to};
    if (value_of(pair->to) > value_of(pair->from))
        worth = (PairScore){.piece = pair->to, .other = pair->from};
    int high = value_of(worth.piece), low = value_of(worth.other);
    if (pair->tie != TIE_NONE && high != low && !same_spin(table, pair->from, pair->to))
        worth.points = pair->tie == TIE_OPPOSITION ? high + low : high - low;
    return worth;
}

bool kwantum_opposition_scores(const Rules *rules, const Ties *ties, const Pair *pair)
{
    return rules->version == 1 || rules->variant == VARIANT_DOMINO ||
           !(pair_pieces(pair) & ~ties->tied[TIE_BOND]);
}

PairScore kwantum_pair_score(const Rules *rules, const Table *table, const Ties *ties,
                             const Pair *pair)
{
    PairScore worth = pair->tie == TIE_BOND ? mass(table, pair) : energy(table, pair);
    if (pair->tie == TIE_OPPOSITION && !kwantum_opposition_scores(rules, ties, pair))
        worth.points = 0;
    Pieces second_seat = rules->variant == VARIANT_SPINFIELD ? table->black : PURPLE_SET;
    worth.seat = holds(second_seat, worth.piece) ? 2 : 1;
    return worth;
}

void kwantum_score(const Rules *rules, const Table *table, const Ties *ties, int score[2])
{
    score[0] = score[1] = 0;
    for (int i = 0; i < ties->pair_count; i++) {
        if (ties->pairs[i].tie == TIE_NONE)
            continue;
        PairScore worth = kwantum_pair_score(rules, table, ties, &ties->pairs[i]);
        score[worth.seat - 1] += worth.points;
    }
}
