/* A sheet's text as rows of cells. For sheet.c alone. */
#pragma once

#include "engine/refusal.h"

/* [{line, cells}] of the rows that are not empty, without their last empty cells. If the text
 * can't be read to its end, `error` is set and these are the rows before the fault. */
json_t *sheet_grid(const char *text, char separator, GError **error);
