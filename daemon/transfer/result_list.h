/* Results as a spreadsheet, in and out. docs/organisers/import-export.md lists the columns. */
#pragma once

#include "daemon/club/import.h"
#include "daemon/transfer/written_date.h"

typedef struct {
    const char *kind; /* of the lines that name no game; may be NULL */
    DateOrder dates;
    GTimeZone *zone;
    Time now;
} ListReading;

typedef struct {
    json_t *rows;    /* holds the text, and each result's `line` */
    GArray *results; /* of ListedResult */
} ResultList;

/* Refuses with every bad line at once, as csv_check does. */
ResultList *result_list_read(GBytes *file, const ListReading *how, GError **error);
void result_list_free(ResultList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultList, result_list_free)

/* The header, and a line for one of query_archive's summaries. */
GString *result_list_new(void);
void result_list_append(GString *csv, const json_t *summary, GTimeZone *zone);
