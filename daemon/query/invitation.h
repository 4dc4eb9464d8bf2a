/* An invitation, for those who are part of it, and an offer, for every member. */
#pragma once

#include "daemon/store/read_tx.h"

/* {id, seats, games, is_match, by_lot, offer, rematch_of, expires, outcome (null while it is open),
 * game, match, guests: [{name, answer}], host_name, hosting, answer (the asker's), can_refuse,
 * decliner}, the lists of names {order, awaited, others (all but the host and the asker)}, and what
 * with_terms adds. */
json_t *query_invitation(ReadTx *tx, Id id, GError **error);

/* Lists of those: the open ones that the asker is part of; the offers that they could take. */
json_t *query_invitations_open(ReadTx *tx);
json_t *query_offers(ReadTx *tx, int most);

/* Whom the asker can invite: `recent` and `people`, each a list of names, and the `bots` that play
 * this kind of game, as [{name, plays}]. */
json_t *query_guest_choices(ReadTx *tx, const char *kind);

/* query_invitation's object as the API gives it. */
json_t *invitation_summary(const json_t *invitation);
