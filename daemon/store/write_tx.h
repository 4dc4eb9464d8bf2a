/* One change to the club, all or nothing. The actions in daemon/club/ take a WriteTx:
 *
 *     WriteTx tx = write_begin(club, member);
 *     if (!write_end(&tx, club_resign(&tx, game, error), error)) ...
 *
 * Every other writer waits meanwhile, so an action waits for nothing: no network, no drawing. */
#pragma once

#include "daemon/store/club.h"
#include "daemon/store/read_tx.h"
#include "engine/refusal.h"

typedef struct {
    Club *club;
    Db *db;
    Id member; /* who acts; 0 is the club itself, or a command on its machine */
    Time now;
    Time arrived; /* what counts for a deadline: when the request or the mail reached us */
    /* For daemon/club/shares.h, which bounds the mail that a member causes. */
    bool as_organiser;     /* the action needed an organiser's rights */
    bool in_game_event;    /* what follows from a move or a resignation is being done */
    Time over_share_until; /* if set, the action is refused: its mail has no room until then */
} WriteTx;

/* The time is read once this thread has the connection, so that changes are stored in the order of
 * time. */
WriteTx write_begin(Club *club, Id member);

/* Keeps the changes if `done`, and returns once they are on disk. If the database failed, that
 * replaces `error`, as REFUSED_CANNOT_STORE. */
bool write_end(WriteTx *tx, bool done, GError **error);

/* A part of a transaction that can be undone by itself: write_part_end(tx, false) does that. */
void write_part_begin(WriteTx *tx);
bool write_part_end(WriteTx *tx, bool done);

/* Refuses what was done since the last call if its mail went past the actor's share. write_end does
 * this by itself; it is for a part whose refusal must not undo the rest. */
bool write_within_share(WriteTx *tx, GError **error);

/* For running a query as the actor, on what this transaction has written so far. Don't end it. */
ReadTx write_as_read(const WriteTx *tx);

/* Refuses unless the actor is an organiser or the club itself. */
bool write_needs_organiser(WriteTx *tx, GError **error);
