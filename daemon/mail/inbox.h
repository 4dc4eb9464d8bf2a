/* The one way in for mail. */
#pragma once

#include "daemon/core/club.h"
#include "daemon/mail/read/incoming.h"

/* Acts on a message, once however often it comes. True means that it and its effects are on disk,
 * whatever it said; `outcome` is then a word for what became of it. */
bool inbox_take(Club *club, const Incoming *incoming, const char **outcome, GError **error);
