/* The exported site as one zip file. */
#pragma once

#include "daemon/store/club.h"

/* Returns an open file that has no name any more, or -1. It is made on the club's disk, one at a
 * time, so a large archive takes little memory. The caller holds no transaction. */
int site_zip(Club *club, GError **error);
