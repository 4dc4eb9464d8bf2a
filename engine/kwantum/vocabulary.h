/* Sorting the words of a typed line, in either language, by what they name. */
#pragma once

#include "engine/kwantum/rules.h"

enum { MOST_NAMED = 2 }; /* a move names no more of one kind; the counts below go on counting */

typedef struct {
    unsigned verbs;  /* a bit for each ActionKind but ACTION_PUT */
    bool vague_verb; /* "put", "move" or "zet": the position decides between lay, step and put */
    bool opens_with_verb;
    int pieces[MOST_NAMED], piece_count;
    Square squares[MOST_NAMED];
    int square_count;
    int heading, heading_count;
    Spin spin;
    int spin_count;
    bool bare_spin;             /* "white" without "spin", which may also mean a pole's stripe */
    bool facing, quarter, twin; /* words that fit only some kinds of move */
    bool from_place;            /* "from M50" */
    bool beside_square;         /* "left of M50" */
    int number_count;           /* of values without a set */
    const char *bad_piece;      /* such as "y7" */
    const char *unknown;        /* the first word that means nothing here */
    int unknown_count;
} Mentions;

/* The names of lists in templates/words/LANGUAGE/kwantum.txt. */
extern const char *const KWANTUM_VERB_LISTS[ACTION_KINDS];
extern const char *const KWANTUM_HEADING_LISTS[HEADINGS];

/* `words` come from typed_words, and the result borrows them. */
Mentions kwantum_find_mentions(const KwantumView *view, char *const *words);

/* As GameKind's is_move_word. */
bool kwantum_is_move_word(const char *word);
