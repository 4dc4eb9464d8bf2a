/* The clocks of running games. db/migrations/001/22-clocks.sql and
 * 002/22-questions.sql explain the fields. */
#pragma once

#include "db/game.h"

#define CLOCK_TIMER "clock"

typedef struct {
    Id game;
    Time since;
    gint64 time[STORED_SEATS]; /* seat 1 is at index 0 */
    gint64 reminder;
    unsigned givers;
    bool parked;
    Id question;
    gint64 grace;
} ClockRow;

bool db_clock(Db *db, Id game, ClockRow *clock);
void db_clock_set(Db *db, const ClockRow *clock);
void db_clock_remove(Db *db, Id game);

/* These make timers due at `now`, for clocks whose deadline may have come nearer. */
void db_clocks_wake_parked(Db *db, Time now);
void db_clocks_wake_member(Db *db, Id member, Time now);

/* Starts the turns that began after `now` at `now`, with up to `most` seconds more so that they
 * keep their deadline, and makes every clock's timer due. */
void db_clocks_rewind(Db *db, Time now, gint64 most);

/* From when until when the present turn's mail, or the digest that holds it, was in the outbox.
 * `left` is STILL_GOING if it is queued, or was given up on after `down_since`. False if there is
 * no such mail. */
bool db_turn_mail_wait(Db *db, const GameRow *game, Time down_since, Time *owed, Time *left);

typedef struct {
    Time begins, ends;                  /* `ends` may be STILL_GOING */
    Time bouncing_from, bouncing_until; /* the first bounce and the next try, or 0 */
} MailDelay;

/* An array of MailDelay, by `bouncing_from`: the delays (db_mail_delay) of the present turn's
 * mails, digests, previews and refusals, and the waits of the last two for our server, that end
 * after `after`. */
GArray *db_turn_mail_delays(Db *db, const GameRow *game, Time after);

/* The ids of the games whose present turn has a mail that failed at `since` or later. */
GArray *db_turns_given_up(Db *db, Time since);
