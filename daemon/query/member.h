/* What the club knows of the asker. Times are ISO 8601 in query_my_data, and seconds elsewhere. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/store/read_tx.h"

/* {name, email, language, timezone, organiser, joined, playing, new_addresses (that wait for their
 *  confirmation), corrected (the journal's entry, if an organiser changed the address lately),
 *  sessions: [{id, label, browser, system, created, expires, current}], tokens: the same}.
 * `secret` is the session or token in use. */
json_t *query_account(ReadTx *tx, const char *secret);

/* The address that the asker's link would confirm, or NULL. */
char *query_new_address(ReadTx *tx, const char *secret);

/* Refuses unless this is the secret of a link to join that has not been used. */
bool query_join_link(ReadTx *tx, const char *secret, GError **error);

/* Everything, for the member to keep. Games are as they may see them now. */
json_t *query_my_data(ReadTx *tx, GError **error);

/* [{region, zones: [{name, label}]}] of the tz database, to choose from. `own` is always in it. */
json_t *query_zones(const char *own);

/* As member_find_any. */
Id query_player_named(ReadTx *tx, const char *name, GError **error);

/* The name of a member, a past member or a bot, or NULL. */
char *query_member_name(ReadTx *tx, Id id);

/* The members, for the choices in a form. */
json_t *query_members(ReadTx *tx);

bool query_takes_applicants(ReadTx *tx);

/* A JSON string, or null if there is no such member. */
json_t *query_name_json(ReadTx *tx, Id id);

/* The asker's language and time zone. */
Locale query_locale(ReadTx *tx);

/* In the asker's zone: today, as in "2027-07-03", and noon of such a day. */
char *query_today(ReadTx *tx);
Time query_noon(ReadTx *tx, const char *day);
