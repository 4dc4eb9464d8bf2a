/* Dates as people and spreadsheets write them. */
#pragma once

#include "engine/refusal.h"

/* How to read 01/02/2024. Unless one is chosen, such a date is refused. */
typedef enum { DATES_UNKNOWN, DATES_DAY_FIRST, DATES_MONTH_FIRST } DateOrder;

/* "dmy" or "mdy"; NULL and "" are DATES_UNKNOWN. */
bool date_order_find(const char *name, DateOrder *order);

/* Reads 2024-03-17, 17-3-2024, 3/17/24, 17 maart 2024, Sun, March 17th 2024, 20240317 and a
 * spreadsheet's 45368. A time of day after it is ignored. */
bool written_date_read(const char *text, DateOrder order, GDate *day, GError **error);

/* The order in which alone this is a date, as with 17-3-2024; else DATES_UNKNOWN. */
DateOrder written_date_order(const char *text);
