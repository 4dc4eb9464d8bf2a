/* Moments, in seconds since 1970, as plain text. */
#pragma once

#include "daemon/base/words.h"

/* "Tuesday 17 March, 19:02 CET" */
void dates_add_time(GString *out, const Locale *locale, gint64 seconds);

/* "17 March 2026" */
void dates_add_date(GString *out, const Locale *locale, gint64 seconds);

/* "2026-03-17T18:02:00Z" */
void dates_add_iso(GString *out, gint64 seconds);

/* The code of the phrase that names a month, from 1 to 12. */
const char *dates_month_code(int month);
