/* The terms of a game as people write them: "a match of 4 games of domino with Bram, 3 days a
 * move". The words are in terms.txt. */
#pragma once

#include "engine/game.h"

typedef struct {
    const GameKind *kind; /* named, or implied by a preset or an option; or NULL */
    json_t *options;
    char *clock;      /* NULL if none was written */
    int games, seats; /* 1 and 0 if they were not written */
    bool has_length;  /* the number of games was written */
    bool on_points;   /* "on total points" */
    bool has_with;    /* "with" or "against" */
    bool has_prose;   /* other text stands before that */
    bool any_bot;     /* "the computer" */
    const char *bot;  /* the one that "easy" or "hard" means, or NULL */
    GPtrArray *names; /* all other text, as it was typed and parted at "and", "with" and commas */
} TypedTerms;

TypedTerms typed_terms_read(const char *text);
void typed_terms_clear(TypedTerms *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypedTerms, typed_terms_clear)

/* Reads only a game, a preset or an option from word `at` on, and returns the number of words.
 * `words` come from typed_line_words. */
guint typed_terms_read_game(TypedTerms *terms, const GArray *words, guint at);
