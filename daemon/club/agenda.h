/* The agenda: an organiser plans, and members say whether they come. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/agenda.h"

typedef struct {
    int times,
        weeks_apart; /* each time is an item of its own, at the same hour in the club's zone */
} Repeat;

/* Returns the first item. */
Id club_agenda_add(WriteTx *tx, const AgendaItem *item, Repeat repeat, GError **error);

/* Mails the members who have not answered, to ask whether they come. */
bool club_agenda_ask(WriteTx *tx, Id id, GError **error);

/* Those who come are told of another time or place, and when it is called off or on again. */
bool club_agenda_change(WriteTx *tx, Id id, const AgendaItem *item, GError **error);
bool club_agenda_cancel(WriteTx *tx, Id id, bool cancelled, GError **error);

bool club_agenda_answer(WriteTx *tx, Id id, bool coming, GError **error);

/* Gives the actor a new calendar address. The old one stops working. */
void club_calendar_renew(WriteTx *tx);
