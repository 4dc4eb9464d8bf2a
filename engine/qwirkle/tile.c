#include "engine/qwirkle/tile.h"

#include <string.h>

const char *const QWIRKLE_COLOURS[COLOURS] = {"red", "orange", "yellow", "green", "blue", "purple"};
const char *const QWIRKLE_FORMS[FORMS] = {"circle", "cross", "diamond", "square", "star", "clover"};

#define MATES(colour, form) (OF_COLOUR(colour) ^ OF_FORM(form))
#define MATES_BY_FORM(c)                                                                           \
    MATES(c, 0), MATES(c, 1), MATES(c, 2), MATES(c, 3), MATES(c, 4), MATES(c, 5)

const TileSet QWIRKLE_MATES[TILES] = {MATES_BY_FORM(0), MATES_BY_FORM(1), MATES_BY_FORM(2),
                                      MATES_BY_FORM(3), MATES_BY_FORM(4), MATES_BY_FORM(5)};

/* Hands change twice a turn, so these loops have one length and no branch on a tile. */
static int count_before(const Hand *hand, Tile tile)
{
    int before = 0;
    for (int i = 0; i < FULL_HAND; i++)
        before += (i < hand->count) & (hand->tiles[i] < tile);
    return before;
}

void qwirkle_hand_add(Hand *hand, Tile tile)
{
    g_assert(hand->count < FULL_HAND);
    int at = count_before(hand, tile);
    for (int i = FULL_HAND - 1; i > 0; i--)
        hand->tiles[i] = hand->tiles[i - (i > at)];
    hand->tiles[at] = tile;
    hand->count++;
}

bool qwirkle_hand_take(Hand *hand, Tile tile)
{
    int at = count_before(hand, tile);
    if (at == hand->count || hand->tiles[at] != tile)
        return false;
    for (int i = 0; i < FULL_HAND - 1; i++)
        hand->tiles[i] = hand->tiles[i + (i >= at)];
    hand->tiles[FULL_HAND - 1] = 0;
    hand->count--;
    return true;
}

int qwirkle_longest_row(TileSet tiles)
{
    int longest = 0;
    for (int family = 0; family < FAMILIES; family++)
        longest = MAX(longest, tiles_count(tiles & tile_family(family)));
    return longest;
}

#define CODE_START "qwirkle.tile."
#define CODES_OF(colour)                                                                           \
    CODE_START colour "-circle", CODE_START colour "-cross", CODE_START colour "-diamond",         \
        CODE_START colour "-square", CODE_START colour "-star", CODE_START colour "-clover"

/* Each tile has its own entry, since a Dutch colour bends to its noun. */
const char *qwirkle_tile_code(Tile tile)
{
    static const char *const CODES[TILES] = {CODES_OF("red"),    CODES_OF("orange"),
                                             CODES_OF("yellow"), CODES_OF("green"),
                                             CODES_OF("blue"),   CODES_OF("purple")};
    return CODES[tile];
}

void qwirkle_write_tile(Tile tile, GString *out)
{
    g_string_append(out, qwirkle_tile_code(tile) + strlen(CODE_START));
}

json_t *qwirkle_tile_name(Tile tile)
{
    return phrase(qwirkle_tile_code(tile), NULL);
}

json_t *qwirkle_tile_names(const Tile *tiles, int count)
{
    json_t *names = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(names, qwirkle_tile_name(tiles[i]));
    return names;
}
