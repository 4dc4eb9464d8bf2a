/* What set-up asks, as one JSON object of texts, and the settings and organiser that follow from
 * it.
 *
 * The first form gives club_name, language, timezone, name, email, website ("yes" or "no"), url and
 * mailbox. The second gives password, daily_limit, and for each of imap and smtp an object with
 * host, port, security ("tls" or "starttls") and user. */
#pragma once

#include "daemon/store/write_tx.h"

/* What the club has now, so that a second set-up starts from the first. It holds no password. */
json_t *answers_at_first(ReadTx *tx, Language reader);

/* Each checks one form's answers. Neither changes the club. */
bool answers_check_club(Club *club, const json_t *answers, GError **error);
bool answers_check_mailbox(const json_t *answers, GError **error);

/* The settings that the club would have. Refuses if --set would undo an answer. */
Settings *answers_settings(const Club *club, const json_t *answers, GError **error);

/* Puts them in turnpost.conf. */
bool answers_write_settings(const Club *club, const json_t *answers, bool plus, GError **error);

/* Adds the organiser, or appoints the member with that name and address. Returns the id, or 0. */
Id answers_add_organiser(WriteTx *tx, const json_t *answers, GError **error);
