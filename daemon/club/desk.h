/* An organiser's changes to the club's rules. Each is put in the journal. */
#pragma once

#include "daemon/store/write_tx.h"

/* `typed` is an object of texts, by the rules' names (core/club_rules.h). Rules that it lacks stay,
 * and "" is the default. A change to a number of the ratings replays them. */
bool club_rules_change(WriteTx *tx, const json_t *typed, GError **error);

bool club_joining_allow(WriteTx *tx, bool open, GError **error);

/* Writes a new value, since a full disk still commits an empty transaction. */
void club_probe_storage(WriteTx *tx);
