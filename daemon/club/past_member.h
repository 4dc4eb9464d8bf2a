/* What organisers do with past members: the names in imported games that are no member's. */
#pragma once

#include "daemon/store/write_tx.h"

bool club_past_member_rename(WriteTx *tx, Id id, const char *name, GError **error);

/* Gives all their games to the member or past member with exactly that name, works the ratings out
 * again, and deletes the past member. Two who played each other are refused. */
bool club_past_member_merge(WriteTx *tx, Id id, const char *into, GError **error);

/* `typed_name` must be theirs. Their games stay, under a name such as "former member 2". */
bool club_past_member_erase(WriteTx *tx, Id id, const char *typed_name, GError **error);
