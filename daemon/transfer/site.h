/* The archive as files that outlive the server: records, and pages that open from a folder. */
#pragma once

#include "daemon/store/club.h"

/* Writes what a visitor to a public club may see, so the club's settings must say that it is one.
 * `folder` is new, empty, or an earlier export. Returns how many results there are, or -1. */
gint64 site_write(Club *club, const char *folder, GError **error);
