/* The agenda in the iCalendar format (RFC 5545). */
#pragma once

#include <glib.h>
#include <jansson.h>

/* `items` are as db_agenda gives them. `club_address` makes their ids differ from other clubs'. */
GBytes *calendar_write(const char *club_name, const char *club_address, const json_t *items);
