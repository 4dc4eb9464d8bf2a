/* Web Push: a member's devices, and the queue of pushes.
 *
 * With "push first" the mail is queued as always, but postponed. It is dropped if the member looks
 * or acts in time, so a push that is lost without any error still ends in a mail. */
#pragma once

#include "daemon/base/push_service.h"
#include "daemon/club/notify.h"
#include "db/push.h"

/* Makes the club's key, unless it has one. */
void club_push_make_key(WriteTx *tx);

/* The device belongs to the actor's session or token `secret`, and ends with it. */
bool club_push_subscribe(WriteTx *tx, const char *secret, const Subscription *subscription,
                         GError **error);
void club_push_unsubscribe(WriteTx *tx, Id device);

/* How many hours the actor's mail waits behind a push; 0 sends both at once. */
bool club_push_prefer(WriteTx *tx, gint64 hours, GError **error);

/* The actor has seen what the postponed mail with this id would tell them, so it is dropped. */
void club_push_seen(WriteTx *tx, Id id);

/* Queues a turn, invitation or reminder for each of the member's devices, and returns whether
 * there was any. `mail` is the queued mail that says the same, or 0. */
bool club_push_queue(WriteTx *tx, const Notification *notification, Id mail);

/* These take a push from query_push_due. The try is counted before the push is posted, so that a
 * database that can't store the result doesn't cause the same push again and again. */
void club_push_begin_try(WriteTx *tx, const json_t *push);
void club_push_end_try(WriteTx *tx, const json_t *push, PushResult result);
void club_push_drop(WriteTx *tx, const json_t *push);
