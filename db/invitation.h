/* Invitations to a friendly game or a match, and open offers. */
#pragma once

#include "db/db.h"

/* {id, host, host_name, kind, options, clock, games, by_lot, offer, rematch_of, created, expires,
 *  outcome, game, match, guests: [{member, name, answer}] in the host's order}, or NULL. */
json_t *db_invitation(Db *db, Id id);

/* [{id}] of the open invitations and offers that a member is part of, oldest first. */
json_t *db_invitations_open(Db *db, Id member);

/* [{id}] of the open offers that a member is not part of, oldest first. */
json_t *db_offers_for(Db *db, Id member, int most);

/* The rematch of that game that is open or being played, or 0. */
Id db_rematch_of(Db *db, Id game);

/* [{id}] of the opponents in a member's last games, the latest first. */
json_t *db_recent_opponents(Db *db, Id member, int most);

typedef struct {
    Id host;
    const char *kind, *clock;
    const json_t *options;
    int games;
    bool by_lot, offer;
    Id rematch_of;
    Time created, expires;
} InvitationRow;

Id db_invitation_add(Db *db, const InvitationRow *row);
void db_invitation_close(Db *db, Id invitation, const char *outcome, Id game);

/* Member 0 is a free seat. */
void db_guest_add(Db *db, Id invitation, int position, Id member);
void db_guest_answer(Db *db, Id invitation, Id member, bool yes);

/* Gives the first seat that `from` has to `to`. Either may be 0, for a free seat. */
void db_guest_replace(Db *db, Id invitation, Id from, Id to);
