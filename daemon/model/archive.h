/* The tags that results are filed under, and searching by them. */
#pragma once

#include "daemon/model/variant.h"
#include "db/archive.h"
#include "db/result.h"

/* What is 0 or NULL doesn't narrow the search. */
typedef struct {
    Id player, opponent;
    const char *kind, *variant;
    ContestKind contest;
    Id contest_id;
    const char *outcome; /* "won" or "lost" (by the player), "drawn", or an ending's name */
    Time since;
    ResultOrder last; /* the newest that may be found */
} Search;

/* Visits the results that match, newest first, until `visit` returns false. */
void archive_search(Db *db, const Search *search, bool (*visit)(ResultOrder, void *), void *data);

/* Its tags, and every tag that it might have had before a correction. `variant` may be NULL. */
GStrv archive_tags(const Result *result, const char *variant);
GStrv archive_possible_tags(const Result *result, const char *variant);

/* Whether that result has been filed. */
bool archive_has(Db *db, ResultOrder order);
