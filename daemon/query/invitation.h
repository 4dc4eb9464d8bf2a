/* An invitation, for those who are part of it, and the choices for a new one. */
#pragma once

#include "daemon/core/reading.h"

/* What db_invitation gives, and {title, choices, hosting, answer (the asker's), others (the guests
 * but the host and the asker), awaited, decliner}. */
json_t *query_invitation(Reading *reading, Id id, GError **error);

/* {members: [{name}] but the asker, games: [{name, title}]} */
json_t *query_invitation_choices(Reading *reading);
