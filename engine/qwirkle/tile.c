#include "engine/qwirkle/tile.h"

const char *const QWIRKLE_COLOURS[COLOURS] = {"red", "orange", "yellow", "green", "blue", "purple"};
const char *const QWIRKLE_FORMS[FORMS] = {"circle", "cross", "diamond", "square", "star", "clover"};

#define OF_COLOUR(colour) ((TileSet)0x3f << (colour)*FORMS)
#define OF_FORM(form) ((TileSet)0x41041041 << (form))
#define MATES(colour, form) (OF_COLOUR(colour) ^ OF_FORM(form))
#define MATES_BY_FORM(c)                                                                           \
    MATES(c, 0), MATES(c, 1), MATES(c, 2), MATES(c, 3), MATES(c, 4), MATES(c, 5)

const TileSet QWIRKLE_MATES[TILES] = {MATES_BY_FORM(0), MATES_BY_FORM(1), MATES_BY_FORM(2),
                                      MATES_BY_FORM(3), MATES_BY_FORM(4), MATES_BY_FORM(5)};

void qwirkle_hand_add(Hand *hand, Tile tile)
{
    g_assert(hand->count < FULL_HAND);
    int at = hand->count++;
    for (; at > 0 && hand->tiles[at - 1] > tile; at--)
        hand->tiles[at] = hand->tiles[at - 1];
    hand->tiles[at] = tile;
}

bool qwirkle_hand_take(Hand *hand, Tile tile)
{
    int at = 0;
    while (at < hand->count && hand->tiles[at] != tile)
        at++;
    if (at == hand->count)
        return false;
    for (hand->count--; at < hand->count; at++)
        hand->tiles[at] = hand->tiles[at + 1];
    hand->tiles[at] = 0;
    return true;
}

int qwirkle_longest_row(TileSet tiles)
{
    int longest = 0;
    for (int i = 0; i < FULL_ROW; i++) {
        longest = MAX(longest, __builtin_popcountll(tiles & OF_COLOUR(i)));
        longest = MAX(longest, __builtin_popcountll(tiles & OF_FORM(i)));
    }
    return longest;
}

void qwirkle_write_tile(Tile tile, GString *out)
{
    g_string_append(out, QWIRKLE_COLOURS[tile_colour(tile)]);
    g_string_append_c(out, '-');
    g_string_append(out, QWIRKLE_FORMS[tile_form(tile)]);
}

/* Each tile has its own entry, since a Dutch colour bends to its noun. */
json_t *qwirkle_tile_name(Tile tile)
{
    g_autoptr(GString) code = g_string_new("qwirkle.tile.");
    qwirkle_write_tile(tile, code);
    return phrase(code->str, NULL);
}

json_t *qwirkle_tile_names(const Tile *tiles, int count)
{
    json_t *names = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(names, qwirkle_tile_name(tiles[i]));
    return names;
}
