/* Reading a command whose words may come in any order, such as "ik wil van de ladder af", for a row
 * with `matches`. The words are in requests.txt. */
#pragma once

#include "daemon/mail/in/choose.h"

/* If the line has an entry of both lists (`noun` may be NULL), returns its other words without the
 * polite ones: "winter" for "may I join the winter ladder?". Returns NULL if those are more than a
 * name, or hold a denial or a doubt. The noun may end a longer word, which is then returned too. */
char *wording_read(const char *line, const char *verb, const char *noun);

/* Whether wording_read finds it. With `bare`, there may be no other words. */
bool wording_is(const char *line, const char *verb, const char *noun, bool bare);

/* Whether the line has an entry of the list, and no denial. */
bool wording_has(const char *line, const char *list);

/* What follows the list's entry as it was typed, if only polite words stand before that. Or NULL.
 */
const char *wording_after(const char *line, const char *list);

/* The same without polite words and [LIST/tail] at its end, or else what precedes [LIST/last]. */
char *wording_argument(const char *line, const char *list);

/* The row of `options` that choose_one finds. If `typed` fits none, it chooses among all, since the
 * question that follows names the choice. `none` is the refusal for when there are no options. */
json_t *wording_choose(const CommandCall *call, const char *typed, const json_t *options,
                       const char *none, GError **error);

/* The kind of the answered mail's game, or else the member's choice. */
const GameKind *wording_choose_game(const Reply *reply, const CommandCall *call, GError **error);

/* The member's choice among `kinds`, which ends with NULL. */
const GameKind *wording_choose_game_among(const Reply *reply, const CommandCall *call,
                                          const GameKind *const *kinds, GError **error);

/* Blanks out the longest name of an other game that the line holds, and returns that game or NULL.
 * The line must be valid UTF-8. */
const GameKind *wording_cut_other_game(ReadTx *tx, char *line);

/* The phrase with `values` in its holes. */
json_t *wording_phrase(const char *code, const json_t *values);

/* A phrase or a list as plain text in the member's language, for the name of an option. */
char *wording_say(const Reply *reply, const json_t *value);
