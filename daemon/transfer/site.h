/* The archive as files that outlive the server: records, and pages that open from a folder. */
#pragma once

#include "daemon/store/club.h"

/* Writes the finished games as someone who played in none of them sees them.
 * `folder` is new, empty, or an earlier export. Returns how many results there are, or -1. */
gint64 site_write(Club *club, const char *folder, GError **error);
