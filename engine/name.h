/* Comparing people's names as a reader does. Every function takes valid UTF-8. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Equal for names that can't be told apart on a page, apart from capitals: "ann", "ann" with a
 * joiner, and "ann" with a Cyrillic a. Accents count. It is "" for a name that shows nothing.
 * The column member.look stores it, so a change here needs a migration. */
char *name_look(const char *name);

/* The name's words in lower case, without accents or punctuation, with one space between them:
 * "Renée van 't Hof" gives "renee van t hof". */
char *name_plain(const char *name);

/* Those of `people`, [{name, ...}], whom `typed` fits best: by the whole name without accents or
 * capitals, else by its first words ("Jan", "Jan B"), else by any of its words. */
json_t *name_search(const char *typed, const json_t *people);

/* A set of names, in which those that resemble another are found in constant time. */
typedef struct NameIndex NameIndex;

/* Starts with the names of `people`, [{name, ...}], which may be NULL. */
NameIndex *name_index_new(const json_t *people);
void name_index_add(NameIndex *index, const char *name);
void name_index_free(NameIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameIndex, name_index_free)

/* An array of at most five other names that may be the same person's. They differ in accents,
 * punctuation, the order of the words or a slip of the keys, or one has only the other's first
 * name or initial. */
json_t *name_index_resembling(const NameIndex *index, const char *name);
