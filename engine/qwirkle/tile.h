/* Tiles, sets of tiles, and hands. */
#pragma once

#include <stdint.h>

#include "engine/phrase.h"

enum { COLOURS = 6, FORMS = 6, TILES = COLOURS * FORMS, COPIES = 3, ALL_COPIES = TILES * COPIES };
enum { FULL_ROW = 6, FULL_HAND = 6, NO_TILE = TILES };

/* Tile order: by colour, then by form. The rules say "shape", but that name is the canvas's. */
typedef uint8_t Tile;

/* A bit for each tile. */
typedef uint64_t TileSet;
#define EVERY_TILE (((TileSet)1 << TILES) - 1)

typedef struct {
    uint8_t count;
    Tile tiles[FULL_HAND]; /* in tile order; the rest are zero */
} Hand;

static inline Tile tile_of(int colour, int form)
{
    return (Tile)(colour * FORMS + form);
}

static inline int tile_colour(Tile tile)
{
    return tile / FORMS;
}

static inline int tile_form(Tile tile)
{
    return tile % FORMS;
}

static inline TileSet tile_bit(Tile tile)
{
    return (TileSet)1 << tile;
}

extern const TileSet QWIRKLE_MATES[TILES];

/* The ten tiles that may share a row with this one. A row is valid if all its tiles are mates of
 * each other, so what a row still takes is the intersection of its tiles' mates. */
static inline TileSet tile_mates(Tile tile)
{
    return QWIRKLE_MATES[tile];
}

/* The set must not be empty. */
static inline Tile tiles_first(TileSet tiles)
{
    return (Tile)__builtin_ctzll(tiles);
}

static inline TileSet hand_set(const Hand *hand)
{
    TileSet tiles = 0;
    for (int i = 0; i < hand->count; i++)
        tiles |= tile_bit(hand->tiles[i]);
    return tiles;
}

void qwirkle_hand_add(Hand *hand, Tile tile);

/* False if the hand doesn't hold it. */
bool qwirkle_hand_take(Hand *hand, Tile tile);

/* The length of the longest row that these tiles can make. */
int qwirkle_longest_row(TileSet tiles);

/* As canonical text has them. */
extern const char *const QWIRKLE_COLOURS[COLOURS];
extern const char *const QWIRKLE_FORMS[FORMS];

/* Appends "red-circle". */
void qwirkle_write_tile(Tile tile, GString *out);

/* The phrase "red circle", and a list of such. */
json_t *qwirkle_tile_name(Tile tile);
json_t *qwirkle_tile_names(const Tile *tiles, int count);
