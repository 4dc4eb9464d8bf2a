/* Changing a member's mail address. The old one is always told, and what was mailed to it no longer
 * signs in, moves or opens a game. */
#pragma once

#include "daemon/store/write_tx.h"

/* Mails the new address a link, /account/address/SECRET. Nothing changes yet. */
bool club_address_ask(WriteTx *tx, const char *email, GError **error);

/* Only the member who asked can confirm, so a mistyped address gives a stranger nothing. */
bool club_address_confirm(WriteTx *tx, const char *secret, GError **error);

/* For organisers, when a member can't do it. The new address gets a welcome. */
bool club_address_correct(WriteTx *tx, Id id, const char *email, GError **error);
