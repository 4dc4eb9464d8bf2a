/* The mail that a tournament (db/tournament.h) owes. */
#pragma once

#include "daemon/store/write_tx.h"

/* To every member but the actor. */
void tournament_mail_open(WriteTx *tx, const json_t *tournament);

/* To the members, a list of ids, of a pool that starts. */
void tournament_mail_start(WriteTx *tx, const json_t *tournament, int pool, const json_t *members);

/* To those who have not withdrawn. */
void tournament_mail_end(WriteTx *tx, const json_t *tournament, bool corrected);

/* To them too, and to its organiser if it was the club that cancelled it. */
void tournament_mail_cancelled(WriteTx *tx, const json_t *tournament);
