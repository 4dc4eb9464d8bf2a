/* A Qwirkle move and its canonical text. */
#pragma once

#include <string.h>

#include "engine/game.h"
#include "engine/qwirkle/tile.h"
#include "engine/square.h"

typedef enum { TURN_PASS, TURN_PLACE, TURN_SWAP } TurnKind;

/* What a player does in a turn. Placed tiles are sorted by y, then x, and swapped ones are in tile
 * order. It has no padding and what is unused is zero, so equal turns are equal bytes. */
typedef struct {
    uint8_t kind, count;
    Tile tiles[FULL_HAND];
    int16_t x[FULL_HAND], y[FULL_HAND];
} Turn;

G_STATIC_ASSERT(sizeof(Turn) <= sizeof(Move));

static inline Turn turn_from_move(const Move *move)
{
    Turn turn;
    memcpy(&turn, move, sizeof turn);
    return turn;
}

static inline Move turn_as_move(const Turn *turn)
{
    Move move = {0};
    memcpy(&move, turn, sizeof *turn);
    return move;
}

static inline Square turn_square(const Turn *turn, int index)
{
    return (Square){turn->x[index], turn->y[index]};
}

/* The tile that the turn places on this square, or NO_TILE. */
static inline Tile turn_tile_at(const Turn *turn, Square square)
{
    for (int i = 0; turn->kind == TURN_PLACE && i < turn->count; i++)
        if (turn->x[i] == square.x && turn->y[i] == square.y)
            return turn->tiles[i];
    return NO_TILE;
}

/* Adds a tile in its sorted place; a swap ignores the square. False if the turn has six already. */
bool qwirkle_turn_add(Turn *turn, Tile tile, Square square);

/* Reads a whole number of up to four digits, and moves `text` past it. */
bool qwirkle_parse_coordinate(const char **text, int *value);

bool qwirkle_parse_move(const char *canonical, Move *move, GError **error);
void qwirkle_write_move(const Move *move, MoveText text, GString *out);

/* Appends "red-circle@0,0". */
void qwirkle_write_placed(Tile tile, Square square, GString *out);
