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

/* Without a flag for the processor, the compiler's own count is a call into its library. */
static inline int tiles_count(TileSet tiles)
{
    tiles -= tiles >> 1 & 0x5555555555555555U;
    tiles = (tiles & 0x3333333333333333U) + (tiles >> 2 & 0x3333333333333333U);
    return (int)(((tiles + (tiles >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* A family is the six tiles of one colour or one form; every row lies within one. */
enum { FAMILIES = COLOURS + FORMS };
#define OF_COLOUR(colour) ((TileSet)0x3f << (colour)*FORMS)
#define OF_FORM(form) ((TileSet)0x41041041 << (form))

static inline TileSet tile_family(int family)
{
    static const TileSet MEMBERS[FAMILIES] = {
        OF_COLOUR(0), OF_COLOUR(1), OF_COLOUR(2), OF_COLOUR(3), OF_COLOUR(4), OF_COLOUR(5),
        OF_FORM(0),   OF_FORM(1),   OF_FORM(2),   OF_FORM(3),   OF_FORM(4),   OF_FORM(5),
    };
    return MEMBERS[family];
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
const char *qwirkle_tile_code(Tile tile); /* that phrase's */
json_t *qwirkle_tile_names(const Tile *tiles, int count);
