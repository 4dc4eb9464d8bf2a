/* Web Push: members' devices, the queue, and the mail that waits behind a push. */
#pragma once

#include "db/db.h"

#define NOTE_PUSH_KEY "push key" /* the club's private key, to which every device is bound */

typedef struct {
    const char *endpoint, *p256dh, *auth;
} Subscription;

/* Replaces any device with that endpoint, and keeps the member's `most` newest. The device lasts
 * as long as the credential with that hash. */
void db_push_device_add(Db *db, Id member, const char *hash, const Subscription *subscription,
                        int most, Time now);
void db_push_device_remove(Db *db, Id member, Id device);

/* [{id, label, created, current}], where `current` means that its credential has this hash. */
json_t *db_push_devices(Db *db, Id member, const char *hash, Time now);

/* In hours; 0 if mail doesn't wait. */
int db_push_mail_after(Db *db, Id member);
void db_push_set_mail_after(Db *db, Id member, int hours);

typedef struct {
    Id member;
    const char *kind;
    Id game;
    int turn;
    Id invitation, mail;
} NewPush;

/* One for each of the member's devices, but no more than `most_invitations` invitations a day.
 * Returns the id of the last one, or 0. */
Id db_push_add(Db *db, const NewPush *push, int most_invitations, Time now);

/* The push that has been due longest, or NULL: {id, kind, game, turn, invitation, mail, tries,
 * device, member, endpoint, p256dh, auth}. */
json_t *db_push_next(Db *db, Time now);
void db_push_count_try(Db *db, Id push, Time next);
void db_push_remove(Db *db, Id push);

/* Only a queued mail is postponed. */
void db_mail_postpone(Db *db, Id mail, Time until);

/* The member's postponed mail is due now: the one with this id, or all of it for 0. */
void db_mail_end_postponing(Db *db, Id member, Id mail, Time now);

/* The member's newest mail about that game or invitation that is still postponed, or 0. */
Id db_mail_postponed_about(Db *db, Id member, Id game, Id invitation, Time now);
bool db_mail_is_postponed(Db *db, Id member, Id mail, Time now);

void db_push_erase(Db *db, Id member);
