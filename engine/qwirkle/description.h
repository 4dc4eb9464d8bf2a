/* What a statement in a person's own words demands of a Qwirkle move. */
#pragma once

#include "engine/qwirkle/state.h"
#include "engine/typed/terms.h"

enum { MOST_PLACES = FULL_HAND + 2 };

typedef enum {
    PLACE_ON,        /* square */
    PLACE_COLUMN,    /* square.x */
    PLACE_ROW,       /* square.y */
    PLACE_BY_TILE,   /* ways, tiles */
    PLACE_BY_LINE,   /* ways, tiles: in line with two or more of them */
    PLACE_BY_SQUARE, /* ways, square */
    PLACE_BY_LAST,   /* ways: beside a tile of an earlier group */
} PlaceKind;

typedef struct {
    PlaceKind kind;
    int ways; /* in which the place may lie from its landmark */
    TileSet tiles;
    Square square;
} Place;

/* Tiles that are named together, and where they go: "the star and the cross under the red circle".
 * The first tile is at the places, and the others follow it. */
typedef struct {
    TileSet tiles[FULL_HAND]; /* what each may be */
    int count;
    int ordered; /* how many of the first were named one by one */
    Place places[MOST_PLACES];
    int place_count;
    int heading; /* the ways in which the tiles may follow each other, or 0 */
    int region;  /* the side of the table, as in "at the bottom", or 0 */
} Group;

typedef struct {
    Group groups[FULL_HAND];
    int count;
    bool plays, swaps, passes; /* by its verbs */
    bool names_tile;           /* one in full, by colour and form */
    bool overflows;            /* it names more than a move can hold */
    TileSet kept;              /* not to be swapped */
} Description;

/* Reads the statement that starts at `at`, and returns the term that ends it. */
const Term *qwirkle_describe_terms(const QwirkleView *view, const Term *at, Description *said);

/* Replaces the tiles, the places or both by those of a correction. False if it has neither. */
bool qwirkle_description_correct(Description *said, const Description *correction);

int qwirkle_description_tiles(const Description *said);
bool qwirkle_description_has_place(const Description *said);

/* The values of TERM_VERB. */
enum { VERB_SWAP, VERB_NEW /* "two new ones" */, VERB_PASS };
