/* The lists of words in templates/words/LANGUAGE/NAME.txt, which the build compiles in.
 *
 * There, "[name]" starts a list, and commas or line ends part its entries. An entry is a word or a
 * few, in any letter case. "rain*" is every word that starts with those letters, at least four.
 * A line that starts with "#" is a comment. Every language is always understood, so a list is the
 * entries of all languages together. */
#pragma once

#include "engine/phrase.h"
#include "engine/typed/line.h"

enum { LEXICON_LONGEST_ENTRY = 7 }; /* in words */

/* The other functions are only for a list that exists. */
bool lexicon_exists(const char *list);

/* Whether the list has this entry: words as typed_words gives them, joined by spaces. NULL is in no
 * list. */
bool lexicon_has(const char *list, const char *entry);

/* How many of the words, from `at` on, the list's longest matching entry has, or 0. An entry does
 * not reach over a comma. `words` come from typed_line_words. */
guint lexicon_match(const char *list, const GArray *words, guint at);

/* What follows the letters at the start of the text, if they are a word in the list. Or NULL. */
const char *lexicon_after(const char *list, const char *text);

/* Whether the word is a slip of the finger for one in the list. See typed_is_slip_for. */
bool lexicon_has_slip(const char *list, const char *word);

/* One language's entry as it is written in the file, counted from 0. NULL if there is none. */
const char *lexicon_entry(const char *list, Language language, guint index);

/* The word that we write: the language's first entry, or else the English one. */
const char *lexicon_usual(const char *list, Language language);

/* From a list of single letters: the language's, or the English one if it has no ASCII letter. */
char lexicon_letter(const char *list, Language language, guint index);

/* Every language's first entry, then every second one, and so on, up to NULL. Free the array only.
 */
const char **lexicon_entries(const char *list);

/* Whether the whole text is an entry, apart from letter case. `found` (or NULL) gets its language.
 */
bool lexicon_spells(const char *list, const char *text, Language *found);

/* The pattern, with each "<name>" replaced by the choice between that list's entries. */
GRegex *lexicon_regex(const char *pattern);
