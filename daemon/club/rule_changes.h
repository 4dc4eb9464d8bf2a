/* An organiser's changes to the club's rules. Each is put in the journal. */
#pragma once

#include "daemon/core/act.h"

/* `typed` is an object of texts, by the rules' names (core/club_rules.h). Rules that it lacks stay,
 * and "" is the default. A change to a number of the ratings replays them. */
bool club_rules_change(Act *act, const json_t *typed, GError **error);

bool club_joining_allow(Act *act, bool open, GError **error);
