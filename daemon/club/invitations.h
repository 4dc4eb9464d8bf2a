/* Asking members to play a friendly game. It starts when all have accepted. */
#pragma once

#include "daemon/club/start.h"

/* The plan's members include the actor. Returns the invitation's id, or 0. */
Id club_invite(Act *act, const GamePlan *plan, bool seats_by_lot, GError **error);

/* A guest's no ends the invitation for all, and the host's no withdraws it. Giving the same answer
 * again changes nothing. */
bool club_answer_invitation(Act *act, Id invitation, bool yes, GError **error);
