/* The archive as files that outlive the server: records, and pages that open from a folder. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/query/game.h"
#include "daemon/store/club.h"

/* For a finished game:
 *   last     what parts/site-moment.html takes, for the last event
 *   packed   that template's HTML for the start and each event, parted by NULs, as gzip in base64
 *   symbols  the hidden <svg> that all of those refer to */
json_t *site_steps(const GameView *game_view, const Locale *locale, GError **error);

/* Writes what a visitor to a public club may see, so the club's settings must say that it is one.
 * `folder` is new, empty, or an earlier export. Returns how many results there are, or -1. */
gint64 site_write(Club *club, const char *folder, GError **error);
