/* Choosing what mail one gets, and looking after mail that did not arrive. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/mail.h"
#include "db/mail_preference.h"

/* The actor's own. */
MailPreferences club_mail_preferences(WriteTx *tx);

/* These change the actor's own. Whoever turns mail on gets their waiting turns. */
bool club_mail_choose(WriteTx *tx, const char *frequency, bool receipts, bool confirm,
                      GError **error);
void club_set_mail_preference(WriteTx *tx, MailPreference frequency);
void club_mail_confirm_moves(WriteTx *tx);
void club_mail_want_offers(WriteTx *tx, bool wanted);

/* Whether the actor gets the monthly mail, if the club sends one. */
void club_mail_want_monthly(WriteTx *tx, bool wanted);

enum { LONGEST_MESSAGE = 2000, MESSAGES_A_DAY = 5 };

/* Mails the actor's text to every organiser, with the actor's name and address. */
bool club_write_to_organisers(WriteTx *tx, const char *text, GError **error);

/* The mail was refused for good by its address. Pauses that and tells the organisers. */
void club_mail_pause(WriteTx *tx, const Mail *mail, const char *why);

/* For an organiser, or a member at that address. Those there get their waiting turns again. A
 * pause that is over already is no error. */
bool club_mail_resume(WriteTx *tx, Id pause, GError **error);

/* The actor replied to a mail, so their address works: resumes it if it was paused. */
void club_mail_reply_received(WriteTx *tx);

/* For a mail without a token: mails each member at the address their waiting turns, at most once an
 * hour. If there are none and `or_games`, one of them gets the list of their games. */
void club_mail_refresh(WriteTx *tx, const char *address, const json_t *answers, bool or_games);

/* For a mail that is to go out again: the secret in its links was forgotten when it was settled. */
void club_mail_new_links(WriteTx *tx, const Mail *mail);

/* For organisers: tries a waiting or failed mail now, which also resumes its address. */
bool club_mail_retry(WriteTx *tx, Id mail, GError **error);

/* Deletes all stored mail to and from a member, and their mail settings. Call it while they still
 * have their address. The caller has settled that the actor may. */
void club_mail_erase(WriteTx *tx, Id member);

/* Clears old mail away each day, a little at a time. The subject is the last mail looked at. */
bool club_tidy_mail_timer(WriteTx *tx, Id after, GError **error);

/* Sets that timer to fire now. */
void club_mail_start_tidying(WriteTx *tx);
