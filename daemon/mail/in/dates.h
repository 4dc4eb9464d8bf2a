/* Numbers, days and periods as people write them. The words are in dates.txt. */
#pragma once

#include "engine/typed/line.h"

/* In these, `words` come from typed_line_words, and a result of type guint is the number of words
 * that were read from `at` on, or 0. */

/* "14" or "two". */
guint dates_read_number(const GArray *words, guint at, int *number);

/* "36 hours", "two weeks" or "a fortnight". */
guint dates_read_hours(const GArray *words, guint at, int *hours);

/* "yesterday", "Friday", "3 July" or "2027-07-03": the last such day up to `today`. */
guint dates_read_past_day(const GArray *words, guint at, const GDate *today, GDate *day);

/* Finds "2 weeks", "until 12 January", "from 3 to 17 July" or "a week from Monday" in the text. The
 * last day is part of the period. False if there is no period, or more than one. */
bool dates_read_period(const char *text, const GDate *today, GDate *first, int *days);

/* The words of the text that are no part of a period. `written` gets its number of days and
 * lengths. */
char *dates_other_words(const char *text, int *written);
bool dates_has_month(const char *text);

/* Serves as today where only the form of a text matters. */
GDate dates_any_day(void);

/* From and to the form "2027-07-03". */
GDate dates_from_text(const char *text);
char *dates_to_text(const GDate *day);
