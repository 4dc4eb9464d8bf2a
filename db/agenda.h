/* The agenda, and who comes. */
#pragma once

#include "db/db.h"

/* The note with the secret from which each member's first calendar address is made. */
#define CALENDAR_NOTE "calendar_secret"

typedef struct {
    const char *title, *place, *details;
    Time starts, ends; /* `ends` may be 0 */
} AgendaItem;

/* {id, title, place, details, starts, ends, cancelled, revision, changed, over_at}, or NULL. The
 * last is its end, or six hours after its start. */
json_t *db_agenda_item(Db *db, Id id);

/* The same for those that are not over at `from`, earliest first. */
json_t *db_agenda(Db *db, Time from, int most);

/* [{member, name, coming}] of the active members who have answered, by name. */
json_t *db_agenda_answers(Db *db, Id item);

Id db_agenda_add(Db *db, const AgendaItem *item, Time now);

/* These return whether anything changed. */
bool db_agenda_change(Db *db, Id id, const AgendaItem *item, Time now);
bool db_agenda_cancel(Db *db, Id id, bool cancelled, Time now);

/* The secret of a member who has asked for a new calendar address, or NULL. NULL removes it. */
char *db_calendar_secret(Db *db, Id member);
void db_calendar_secret_set(Db *db, Id member, const char *secret);

void db_agenda_answer(Db *db, Id item, Id member, bool coming);
