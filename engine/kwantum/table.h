/* The pieces, where they lie, and the options that a game is played under. */
#pragma once

#include <stdint.h>

#include "engine/square.h"

/* Pieces 0 to 5 are Y1 to Y6, and 6 to 11 are P1 to P6. */
enum { VALUES = 6, PIECES = 12, NO_PIECE = -1 };

typedef uint16_t Pieces; /* a bit for each piece */
enum { YELLOW_SET = 0x03f, PURPLE_SET = 0xfc0, ALL_PIECES = 0xfff };

typedef enum { NORTH, EAST, SOUTH, WEST, SIDES } Side;

/* A step's heading runs clockwise from north, so a side's heading is twice its number. */
enum { HEADINGS = 8 };

/* These three are in the order of their options' choices. */
typedef enum {
    VARIANT_UNITFIELD,
    VARIANT_SPINFIELD,
    VARIANT_SPINUNITFIELD,
    VARIANT_UNIT,
    VARIANT_SPINUNIT,
    VARIANT_DOMINO,
} Variant;
typedef enum { FIELD_OPEN, FIELD_CLOSED, FIELD_ESCAPE } FieldKind;
typedef enum { START_LAYDOWN, START_STRAIGHT, START_FIXED } Start;

typedef struct {
    uint8_t version;
    uint8_t variant, field, start;
    uint8_t frame_short, frame_long;
    bool true_mirrors;          /* mirror=line */
    uint8_t neutral[VALUES][2]; /* east and west on the yellow piece that faces north */
    int quiet_limit;
} Rules;

/* A piece that is still in hand has zero everywhere, so equal tables are equal bytes. */
typedef struct {
    Square at[PIECES];
    uint8_t facing[PIECES];
    Pieces laid, black;
} Table;

/* for (EACH_PIECE(piece, some)) walks them in canonical order. */
#define EACH_PIECE(piece, some)                                                                    \
    int piece##_rest = (some), piece = 0;                                                          \
    piece##_rest && ((piece) = first_piece(piece##_rest), true);                                   \
    piece##_rest &= piece##_rest - 1

static inline Pieces only(int piece)
{
    return 1U << piece;
}

static inline bool holds(Pieces some, int piece)
{
    return some >> piece & 1;
}

static inline int first_piece(Pieces some)
{
    return __builtin_ctz(some);
}

static inline int count_pieces(Pieces some)
{
    return __builtin_popcount(some);
}

static inline bool is_purple(int piece)
{
    return piece >= VALUES;
}

static inline int value_of(int piece)
{
    return piece - (is_purple(piece) ? VALUES : 0) + 1;
}

static inline int twin_of(int piece)
{
    return is_purple(piece) ? piece - VALUES : piece + VALUES;
}

static inline Pieces with_twins(Pieces some)
{
    return (some | some << VALUES | some >> VALUES) & ALL_PIECES;
}

static inline Pieces set_of_seat(int seat)
{
    return seat == 1 ? YELLOW_SET : PURPLE_SET;
}

static inline int other_seat(int seat)
{
    return 3 - seat;
}

static inline Side opposite(Side side)
{
    return side ^ 2;
}

static inline bool same_square(Square a, Square b)
{
    return a.x == b.x && a.y == b.y;
}

static inline Square square_plus(Square square, Square offset)
{
    return (Square){square.x + offset.x, square.y + offset.y};
}

static inline Square square_minus(Square square, Square offset)
{
    return (Square){square.x - offset.x, square.y - offset.y};
}

static inline Square heading_offset(int heading)
{
    static const Square OFFSETS[HEADINGS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                             {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    return OFFSETS[heading];
}

static inline bool has_two_fields(const Rules *rules)
{
    return rules->variant == VARIANT_UNIT || rules->variant == VARIANT_SPINUNIT;
}

static inline bool moves_by_spin(const Rules *rules)
{
    return rules->variant == VARIANT_SPINFIELD || rules->variant == VARIANT_SPINUNITFIELD ||
           rules->variant == VARIANT_SPINUNIT;
}

/* The pieces that belong on the same field as this one, whether or not they lie. */
static inline Pieces field_of(const Rules *rules, int piece)
{
    if (!has_two_fields(rules))
        return ALL_PIECES;
    return is_purple(piece) ? PURPLE_SET : YELLOW_SET;
}

static inline bool is_pole(Side facing, Side side)
{
    return !((facing ^ side) & 1);
}

static inline int side_colour(const Rules *rules, int piece, Side facing, Side side)
{
    if (is_pole(facing, side))
        return value_of(piece);
    bool is_left = ((side - facing) & 3) == WEST;
    return rules->neutral[value_of(piece) - 1][is_left != is_purple(piece)];
}

static inline bool all_lie(const Table *table)
{
    return table->laid == ALL_PIECES;
}

static inline bool same_spin(const Table *table, int a, int b)
{
    return holds(table->black, a) == holds(table->black, b);
}

static inline int piece_at(const Table *table, Pieces among, Square square)
{
    for (EACH_PIECE(piece, among & table->laid))
        if (same_square(table->at[piece], square))
            return piece;
    return NO_PIECE;
}

/* Each turns a quarter with its spin. */
static inline void turn_pieces(Table *table, Pieces some)
{
    for (EACH_PIECE(piece, some))
        table->facing[piece] = (table->facing[piece] + (holds(table->black, piece) ? 3 : 1)) & 3;
}

static inline void shift_pieces(Table *table, Pieces some, Square offset)
{
    for (EACH_PIECE(piece, some))
        table->at[piece] = square_plus(table->at[piece], offset);
}

/* Whether something keeps the rules. It allocates nothing; kwantum_allows puts it into words. */
typedef struct {
    const char *fault; /* a refusal's code, or NULL if all is well */
    Pieces pieces, others;
    Square square;
    int pull, best_pull;
} Legality;

#define ALLOWED ((Legality){0})
