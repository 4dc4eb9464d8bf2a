/* Checking that phrases can be put into words. */
#pragma once

#include "engine/phrase.h"

/* Fails unless every phrase in `value`, however deep, has its own words in each language and no
 * hole but {player} is left open. */
void assert_spoken(const json_t *value);
