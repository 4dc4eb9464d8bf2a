/* Counting requests a minute, in bounded memory. */
#pragma once

#include "db/db.h"

typedef struct Rates Rates;

Rates *rates_new(void);
void rates_free(Rates *rates);

/* Counts one for `who`, and returns how many that makes in this minute. The addresses in one
 * IPv6 /64 are one caller. */
guint rates_count(Rates *rates, const char *who, Time now);
