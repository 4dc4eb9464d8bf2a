/* A typed line as tiles, squares and directions, without its fillers. */
#pragma once

#include "engine/qwirkle/vocabulary.h"

typedef enum {
    TOKEN_UNKNOWN,
    TOKEN_NUMBER,    /* value: a place in the hand, not yet checked */
    TOKEN_TILE,      /* value: the tile */
    TOKEN_HALF_NAME, /* a colour without a form, or the reverse */
    TOKEN_SQUARE,
    TOKEN_DIRECTION, /* value: a Direction */
    TOKEN_SWAP,
    TOKEN_PASS,
    TOKEN_ALL,
    TOKEN_KINDS,
} TokenKind;

typedef struct {
    TokenKind kind;
    int value;
    Square square;
    const char *word;
} Token;

/* No move needs more, so a longer line is prose. */
enum { MOST_TOKENS = 48 };

typedef struct {
    Token items[MOST_TOKENS];
    int count, of_kind[TOKEN_KINDS];
    bool has_range; /* "1-4", which may be two tiles or four */
    bool too_long, corrects;
} Tokens;

/* `words` come from typed_line_words and must outlive the tokens. With `as_ranges`, "1-4" gives
 * four numbers. */
void qwirkle_tokens_read(const Table *table, const GArray *words, bool as_ranges, Tokens *tokens);

/* Whether the line looks like a try at a move, and not like prose. */
bool qwirkle_tokens_are_attempt(const Table *table, const Tokens *tokens);
