/* Whether a sentence beside a move is harmless. It is harmless only if it is recognised as such. */
#pragma once

#include "engine/game.h"

/* What is known about the reply in which a sentence stands. */
typedef struct {
    const GameKind *kind; /* or NULL */
    char *const *names;   /* the words of the players' names, as typed_words gives them */
} TalkContext;

typedef struct {
    bool harmless;       /* a greeting, a courtesy, a known name or small talk */
    bool complete;       /* it can't be the start of a sentence that ends on the next line */
    bool is_name;        /* it has the shape of a name, which is harmless where a sign-off stands */
    bool is_known_name;  /* and it starts with a player's name or a common first name */
    bool is_cordial;     /* it holds a greeting, a courtesy or small talk */
    bool is_contact;     /* it has the shape of a line of a signature */
    bool signs_off;      /* it ends in a greeting or a name */
    bool is_exclamation; /* a single kind word, such as "haha" */
    bool names_another_move; /* as "your move" and "nice move" do, but not "my move" */
} Talk;

Talk talk_judge(const TalkContext *context, const char *sentence);

/* Whether the text holds a word of doubt, correction, negation or condition. */
bool talk_has_doubt(const char *text);

/* Whether it starts with a word such as "and" or "but". */
bool talk_continues(const char *text);

/* Whether it ends in a word such as "my" or "and", with nothing after it. */
bool talk_is_unfinished(const char *text);

/* Whether it holds a sign that may change a move, such as an arrow down or a frowning face. Only
 * punctuation and friendly pictures don't. A question mark is left to talk_is_question. */
bool talk_has_odd_sign(const char *text);

bool talk_is_question(const char *text);

/* Whether it holds "..." */
bool talk_trails_off(const char *text);
