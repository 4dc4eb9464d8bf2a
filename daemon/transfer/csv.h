/* Tables as spreadsheets save them, in and out. docs/organisers/members.md lists the forms that are
 * read. */
#pragma once

#include "engine/refusal.h"

enum { LARGEST_SHEET = 16 * 1024 * 1024, WIDEST_SHEET = 500, PROBLEMS_SHOWN = 50 };

typedef struct {
    /* Of its cells in a row; NULL ends the table. Its headers are the word list "column/KEY".
     * Letter case, accents, spaces, punctuation and remarks in brackets don't count in a header. */
    const char *key;
    int need; /* 0 if it may be absent; of the columns that share a number, one must be there */
} SheetColumn;

/* The rows under the header: [{line, and the key of each column that the file has}]. A cell is
 * one tidy line of text, which may be "". Empty rows, totals and other columns are left out. A row
 * that is at odds with the header also has `problem`, a phrase: the caller must not take it. */
json_t *csv_read(GBytes *file, const SheetColumn *columns, GError **error);

/* The same rows one at a time, so that a long file is never held as rows. `unread`, an array or
 * NULL, gets the header of each other column that holds something, or "#7" if it has none. */
typedef void (*RowVisit)(json_t *row, void *data);
bool csv_each(GBytes *file, const SheetColumn *columns, RowVisit visit, void *data, json_t *unread,
              GError **error);

/* For a file without a header: visits {line, cells} of each row that is not empty. */
bool csv_cells_each(GBytes *file, RowVisit visit, void *data, GError **error);

/* Appends a phrase that names the line and the problem, which it takes over. */
void csv_problem(json_t *problems, const json_t *row, json_t *problem);

/* True if there are none. Else it refuses, and the phrase's `problems` has the first
 * PROBLEMS_SHOWN and then one that counts the rest. */
bool csv_check(json_t *problems, GError **error);

/* Appends a row of texts and numbers, of which none can become a formula and each is read back
 * as it was. */
void csv_append_row(GString *sheet, const json_t *cells);

/* Excel takes a file for UTF-8 only if it starts with this. */
#define CSV_BOM "\xef\xbb\xbf"
