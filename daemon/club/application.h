/* Asking to join. A stranger gives an address, follows the link that is mailed to it, and gives a
 * name. Only then do organisers hear of it. An applicant is no member until they approve. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/application.h"
#include "db/mail.h"

enum { APPLICATION_LIFE = 90 * DAY, LONGEST_INTRODUCTION = 500 };

/* Mails a link, /join/SECRET. It never looks at who is a member, so its answer can't tell. */
bool club_join_ask(WriteTx *tx, const char *email, Language language, GError **error);

bool club_join_apply(WriteTx *tx, const char *secret, const char *name, const char *note,
                     GError **error);

/* The same by a reply to the mail with that link, which is acknowledged by mail. Without a usable
 * `name` we ask again, within club_join_ask's bounds. */
bool club_join_reply(WriteTx *tx, const Mail *answered, const char *name, const char *note);

/* For organisers. `name` may be NULL, or settle a clash. Returns the new member's id, or 0. */
Id club_join_approve(WriteTx *tx, Id id, const char *name, GError **error);
bool club_join_decline(WriteTx *tx, Id id, GError **error);

/* An application that was never confirmed, never decided or turned down is forgotten. */
bool club_applicant_timer(WriteTx *tx, Id applicant, GError **error);

/* For an erasure: deletes the requests from the member's mailboxes, earlier ones too. */
void club_join_forget_member(WriteTx *tx, Id id);
