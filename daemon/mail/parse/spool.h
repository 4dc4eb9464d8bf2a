/* Holding a mail in a file, so that its size costs no memory. See also incoming_spool. */
#pragma once

#include "daemon/mail/parse/incoming.h"

/* Refuses a size beyond the format's limit. */
bool spool_fits(gint64 size, IncomingFormat format, GError **error);

/* Refuses with "try later", naming this errno value. Returns false. */
bool spool_failed(int cause, GError **error);

bool spool_write(int fd, const char *bytes, size_t size, GError **error);
