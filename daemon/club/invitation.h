/* Asking members to play a friendly game or a match. It starts when all have accepted. */
#pragma once

#include "daemon/club/start.h"

typedef struct {
    GamePlan plan; /* its members include the actor; if the others are 0, it is an open offer */
    bool seats_by_lot;
    int games; /* more than 1 is a match */
    Id rematch_of;
    bool on_points; /* see Match */
} Proposal;

/* Bots accept at once, so the game may have started. Returns the invitation's id, or 0. */
Id club_propose(WriteTx *tx, const Proposal *proposal, GError **error);

/* The same for one game. */
Id club_invite(WriteTx *tx, const GamePlan *plan, bool seats_by_lot, GError **error);

/* A guest's no ends the invitation for all, and the host's no withdraws it. At an offer, yes takes
 * a free seat and no gives it back. Giving the same answer again changes nothing. */
bool club_answer_invitation(WriteTx *tx, Id id, bool yes, GError **error);

/* Proposes a finished game again, with the seats turned by one, or accepts such a proposal.
 * Returns the invitation's id, or 0. */
Id club_rematch(WriteTx *tx, Id id, GError **error);

/* Says no in the member's name to all that is open. */
void club_invitations_refuse_all(WriteTx *tx, Id member);

/* Ends an invitation or offer that has expired. */
bool club_invitation_timer(WriteTx *tx, Id id, GError **error);

/* The same for a match that is over: as many games, scored alike, and the other player begins. */
Id club_rematch_match(WriteTx *tx, Id id, GError **error);
