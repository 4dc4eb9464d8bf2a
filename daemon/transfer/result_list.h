/* Results as a spreadsheet, in and out. docs/organisers/import-export.md lists the columns. */
#pragma once

#include "daemon/club/import.h"
#include "daemon/transfer/written_date.h"

typedef struct {
    const char *kind; /* of the lines that name no game; may be NULL */
    DateOrder dates;
    GTimeZone *zone;
    Time now;
    json_t *not_byes;       /* may be NULL; its keys are members' names, as name_plain gives them */
    const GameKind **games; /* from club_games; NULL is the engine's alone */
} ListReading;

typedef struct {
    GArray *results;     /* of ListedResult */
    GStringChunk *names; /* holds their text */
    int byes;
    json_t *unread;    /* as csv_each gives it */
    DateOrder settled; /* set if a date read two ways, and the column's other dates decided */
} ResultList;

/* Refuses with the bad lines, as csv_check does. If it would help to say the order of dates or the
 * game, the phrase has `asks`: {date (the first in doubt), game (true)}, or one of those. */
ResultList *result_list_read(GBytes *file, const ListReading *how, GError **error);
void result_list_free(ResultList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultList, result_list_free)

/* Whether a list means by this name that there was no opponent. */
bool result_list_says_bye(const char *name);

/* The header, and a line for one of query_archive's summaries. */
GString *result_list_new(void);
void result_list_append(GString *csv, const json_t *summary, GTimeZone *zone);
