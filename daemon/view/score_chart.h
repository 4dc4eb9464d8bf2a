/* A game's scores, move by move. */
#pragma once

#include "daemon/base/words.h"

/* Takes over [{name, scores}], and gives what chart_for_page does. */
json_t *score_chart(json_t *lines, const Locale *locale);
