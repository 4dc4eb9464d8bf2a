/* Publishing one ladder, one tournament or the agenda, and keeping a name out of that. */
#pragma once

#include "daemon/store/write_tx.h"

/* `kind` and `id` are as in db/published.h. */
bool club_publish(WriteTx *tx, const char *kind, Id id, bool published, GError **error);

/* For the actor's own name. An organiser may set it for anyone, such as a guest. */
bool club_list_name(WriteTx *tx, Id member, bool listed, GError **error);
