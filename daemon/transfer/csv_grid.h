/* A sheet's text as rows of cells. For csv.c alone. */
#pragma once

#include "daemon/transfer/csv.h"

/* [{line, cells, width}] of the rows that are not empty. Only `width` counts their last empty
 * cells. If the text can't be read to its end, `error` is set and these are the rows before that.
 */
json_t *csv_grid(const char *text, char separator, GError **error);

/* The same rows, one at a time. */
bool csv_grid_each(const char *text, char separator, RowVisit visit, void *data, GError **error);
