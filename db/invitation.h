/* Invitations to a friendly game. */
#pragma once

#include "db/db.h"

/* {id, host, host_name, kind, options, by_lot, created, outcome, game,
 *  guests: [{member, name, answer}] in the host's order}, or NULL. */
json_t *db_invitation(Db *db, Id id);

/* [{id}] of the open invitations that a member is part of, oldest first. */
json_t *db_invitations_open(Db *db, Id member);

Id db_invitation_add(Db *db, Id host, const char *kind, const json_t *options, bool by_lot,
                     Time now);
void db_guest_add(Db *db, Id invitation, int position, Id member);
void db_guest_answer(Db *db, Id invitation, Id member, bool yes);
void db_invitation_close(Db *db, Id invitation, const char *outcome, Id game);
