/* The words that a typed move is made of. Every language is always understood. */
#pragma once

#include "engine/qwirkle/table.h"

typedef enum {
    WORD_UNKNOWN,
    WORD_COLOUR,    /* value: the colour */
    WORD_FORM,      /* value: the form */
    WORD_DIRECTION, /* value: a Direction */
    WORD_SWAP,
    WORD_PASS,
    WORD_ALL,
    WORD_FILLER,     /* means nothing, if more follows */
    WORD_TOWARDS,    /* the same, before a square or a direction */
    WORD_ARTICLE,    /* the same, before a tile's name */
    WORD_TILE_NOUN,  /* the same, unless it follows a number: "swap 3 tiles" names none */
    WORD_CORRECTION, /* shows that a sentence is meant to change the move */
} WordKind;

typedef enum { GO_RIGHT, GO_DOWN, GO_LEFT, GO_UP } Direction;

typedef struct {
    WordKind kind;
    int value;
} Meaning;

/* Takes a word as typed_words gives it, or NULL. */
Meaning qwirkle_word_meaning(const char *word);

/* The one meaning of this kind whose word is a single slip of the finger away, if there is one. */
Meaning qwirkle_word_mistyped(const char *word, WordKind kind);

/* Appends the usual word for a meaning. */
void qwirkle_type_word(Meaning meaning, Language language, GString *out);

/* Appends "red circle" or "rode cirkel". */
void qwirkle_type_tile(Tile tile, Language language, GString *out);
