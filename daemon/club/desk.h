/* The organisers' journal, and their changes to the club's rules, which go into it. */
#pragma once

#include "daemon/store/write_tx.h"

enum { LONGEST_REASON = 500 };

/* The reason as one clean line. NULL if it is missing or too long, or the actor is no organiser. */
char *organiser_reason(WriteTx *tx, const char *typed, GError **error);

/* These put what the actor did in the journal, and take over that phrase. An id may be 0. */
void club_journal(WriteTx *tx, json_t *action, Id member, const char *reason);
void club_journal_game(WriteTx *tx, json_t *action, Id game, Id member, const char *reason);

/* `typed` is an object of texts, by the rules' names (model/club_rules.h). Rules that it lacks
 * stay, and "" is the default. A change to a number of the ratings replays them. */
bool club_rules_change(WriteTx *tx, const json_t *typed, GError **error);

bool club_joining_allow(WriteTx *tx, bool open, GError **error);

/* Writes a new value, since a full disk still commits an empty transaction. */
void club_probe_storage(WriteTx *tx);

/* A count of the rows written so far. If it is the same after an action, that changed nothing. */
gint64 club_changes(const WriteTx *tx);
