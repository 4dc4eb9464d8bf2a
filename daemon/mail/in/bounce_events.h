/* Bounces that a provider posts as JSON events instead of mailing them. */
#pragma once

#include "daemon/store/club.h"

enum { BOUNCE_EVENTS_MAX = 2 * 1024 * 1024 }; /* bytes in one post */

/* Acts on each bounce in the file `fd` as on a mailed one, once however often it comes, and ignores
 * other events. `outcome` is that of the last bounce, or "nothing". Refuses what is not from
 * Mailgun, Postmark or SendGrid, and as inbox_take_file does. */
bool bounce_events_take(Club *club, int fd, const char **outcome, GError **error);
