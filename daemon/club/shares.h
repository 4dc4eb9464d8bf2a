/* How much mail one member may cause in a day. club_owe applies this to every mail, and
 * docs/limits.md says what happens past each share. */
#pragma once

#include "daemon/club/owe.h"
#include "db/share.h"

#define TURN_MAIL_TIMER "turn_mail"

typedef struct {
    Id member;
    Share share;
} Charge;

/* Whose share a mail counts toward, and which one. */
Charge share_charge_for(const Act *act, const Owed *owed);

/* When the share has room for `mails` more, or 0 if it has now. */
Time share_room_at(const Act *act, Charge charge, int mails);

/* Whether to queue the mail now. If not, it waits, or the act is marked to be refused, or it is an
 * answer after the one that said it was the last. */
bool share_admit(Act *act, const Owed *owed, Charge charge);
