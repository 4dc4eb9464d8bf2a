/* One change to the club, all or nothing. The actions in daemon/club/ take an Act:
 *
 *     Act act = act_begin(club, member);
 *     if (!act_end(&act, club_resign(&act, game, error), error)) ...
 *
 * Every other writer waits meanwhile, so an action waits for nothing: no network, no drawing. */
#pragma once

#include "daemon/core/club.h"
#include "engine/refusal.h"

typedef struct {
    Club *club;
    Db *db;
    Id member; /* who acts; 0 is the club itself, or a command on its machine */
    Time now;
    Time arrived; /* what counts for a deadline: when the request or the mail reached us */
    /* For daemon/club/shares.h, which bounds the mail that a member causes. */
    bool as_organiser;     /* the act needed an organiser's rights */
    bool in_game_event;    /* what follows from a move or a resignation is being done */
    Time over_share_until; /* if set, the act is refused: its mail has no room until then */
} Act;

/* The time is read once it is this act's turn, so that acts are stored in the order of time. */
Act act_begin(Club *club, Id member);

/* Keeps the changes if `done`, and returns once they are on disk. If the database failed, that
 * replaces `error`, as REFUSED_CANNOT_STORE. */
bool act_end(Act *act, bool done, GError **error);

/* A part of an act that can be undone by itself: act_part_end(act, false) does that. */
void act_part_begin(Act *act);
bool act_part_end(Act *act, bool done);

/* Refuses what was done since the last call if its mail went past the actor's share. act_end does
 * this by itself; it is for a part whose refusal must not undo the rest. */
bool act_within_share(Act *act, GError **error);

/* Refuses unless the actor is an organiser or the club itself. */
bool act_needs_organiser(Act *act, GError **error);
