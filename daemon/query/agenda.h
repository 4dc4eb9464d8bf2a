/* The agenda, for whoever may browse the club. Only members see who comes. */
#pragma once

#include "daemon/model/agenda.h"
#include "daemon/store/read_tx.h"

/* What db_agenda_item gives, with {lines, open}. A member also gets the names in {coming,
 * not_coming}, and `answer`: "yes", "no" or null. */
json_t *query_agenda_item(ReadTx *tx, Id id, GError **error);

/* The same for the items that are not over, earliest first. */
json_t *query_agenda(ReadTx *tx, int most, GError **error);

/* The same without those that were called off. */
json_t *query_agenda_open(ReadTx *tx, int most);

/* As the API gives one: without anybody's answer, or with the answers. */
json_t *agenda_item_public(const json_t *item);
json_t *agenda_item_summary(const json_t *item);

/* The secret part of the asker's calendar address, or NULL while the agenda has never had an item.
 */
char *query_calendar_key(ReadTx *tx);

/* The items for a calendar, from three months ago on. `key` is an active member's, or NULL to ask
 * for the published agenda. */
json_t *query_calendar(ReadTx *tx, const char *key, GError **error);
