/* Counting the mail that each member causes. */
#pragma once

#include "db/db.h"

/* The numbers are stored. */
typedef enum {
    SHARE_NONE,
    SHARE_ACTIONS,   /* invitations, new games, table results, and whatever is not listed here */
    SHARE_OWN_TURNS, /* turn mails that are sent again, or that follow a bot's move */
    SHARE_ANSWERS,   /* answers to the member's replies */
    SHARE_SIGN_INS,
} Share;

void db_share_charge(Db *db, Id mail, Id member, Share share);

/* When the member's `nth` newest mail in this share was made, counting from 1, or 0 if the day up
 * to `now` has fewer. Dropped mail doesn't count, nor does a preview whose turn has been played. */
Time db_share_mail_time(Db *db, Id member, Share share, int nth, Time now);
