/* The positions by which an exported page steps through its game. A reader's browser knows no
 * rules, so each is drawn beforehand. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/query/game_view.h"

/* For a finished game:
 *   last     what parts/site-moment.html takes, for the last event
 *   packed   that template's HTML for the start and each event, parted by NULs, as gzip in base64
 *   symbols  the hidden <svg> that all of those refer to */
json_t *site_steps(const GameView *game_view, const Locale *locale, GError **error);
