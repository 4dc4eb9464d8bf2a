/* How much mail one member may cause in a day. club_notify applies this to every mail, and
 * docs/hosts/limits.md says what happens past each share. */
#pragma once

#include "daemon/club/notify.h"
#include "db/share.h"

#define TURN_MAIL_TIMER "turn_mail"

/* The `counts_as` of an answer to a mail without a token. Anyone can forge such a mail, so these
 * answers have a bound of their own and use up no share. */
#define ANSWER_TO_NEW_MAIL "new-mail"

typedef struct {
    Id member;
    Share share;
} Charge;

/* Whose share a mail counts toward, and which one. */
Charge share_charge_for(const WriteTx *tx, const Notification *notification);

/* When the share has room for `mails` more, or 0 if it has now. */
Time share_room_at(const WriteTx *tx, Charge charge, int mails);

/* Whether to queue the mail now. If not, it waits, or the act is marked to be refused, or it is an
 * answer after the one that said it was the last. */
bool share_admit(WriteTx *tx, const Notification *notification, Charge charge);
