/* What the daemon has found wrong with its database or its backups, for the desk and /health. It is
 * kept in memory, since the database may be unable to store it. */
#pragma once

#include "daemon/store/club.h"

/* Copies `reason`; NULL ends the alarm. */
void alarm_set(Club *club, Alarm alarm, const char *reason);

/* A copy of the reason, or NULL. */
char *alarm_reason(const Club *club, Alarm alarm);
