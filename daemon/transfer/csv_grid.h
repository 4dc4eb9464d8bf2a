/* A sheet's text as rows of cells. For sheet.c alone. */
#pragma once

#include "engine/refusal.h"

/* [{line, cells, width}] of the rows that are not empty. Only `width` counts their last empty
 * cells. If the text can't be read to its end, `error` is set and these are the rows before that.
 */
json_t *csv_grid(const char *text, char separator, GError **error);
