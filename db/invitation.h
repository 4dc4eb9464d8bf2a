/* Invitations to a friendly game or a match, and open offers. */
#pragma once

#include "db/contest.h"

typedef enum {
    INVITATION_OPEN,
    INVITATION_STARTED,
    INVITATION_DECLINED,
    INVITATION_WITHDRAWN,
    INVITATION_EXPIRED
} InvitationStatus;
typedef enum { GUEST_SILENT, GUEST_ACCEPTS, GUEST_DECLINES } GuestAnswer;

/* Their names, as they are stored and shown. GUEST_SILENT's is NULL. */
extern const char *const INVITATION_STATUSES[], *const GUEST_ANSWERS[];

typedef struct {
    Id member; /* 0 for an offer's free seat */
    char *name;
    GuestAnswer answer;
} Guest;

typedef struct {
    Id id, host;
    GameTerms terms;
    int games;      /* more than 1 is a match */
    bool on_points; /* see Match */
    bool by_lot, offer;
    Id rematch_of;
    Time expires;
    InvitationStatus status;
    Id game, match; /* once it has started */
    int seats;
    Guest guest[STORED_SEATS]; /* all who would play, the host too, in the host's order */
} Invitation;

Invitation *db_invitation(Db *db, Id id);
void invitation_free(Invitation *invitation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invitation, invitation_free)

/* NULL if the member has no seat in it. */
const Guest *invitation_guest(const Invitation *invitation, Id member);

/* The ids of the open invitations and offers that a member is part of, oldest first. */
GArray *db_invitations_open(Db *db, Id member);

/* The ids of the open offers that a member is not part of, oldest first. */
GArray *db_offers_for(Db *db, Id member, int most);

/* The rematch of that game, over so many games, that is open or being played, or 0. A match is
 * known by its last game. */
Id db_rematch_of(Db *db, Id game, int games);

/* The ids of the opponents in a member's last games, the latest first. */
GArray *db_recent_opponents(Db *db, Id member, int most);

/* Stores an open invitation, without its guests. */
Id db_invitation_add(Db *db, const Invitation *row, Time now);
void db_invitation_close(Db *db, Id invitation, InvitationStatus status, Id game);

/* Member 0 is a free seat. */
void db_guest_add(Db *db, Id invitation, int position, Id member);
void db_guest_answer(Db *db, Id invitation, Id member, GuestAnswer answer);

/* Gives the first seat that `from` has to `to`. Either may be 0, for a free seat. */
void db_guest_replace(Db *db, Id invitation, Id from, Id to);
