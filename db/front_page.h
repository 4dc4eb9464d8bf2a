/* What the club says about itself: two notes and a logo. */
#pragma once

#include "db/db.h"

#define FRONT_TEXT_NOTE "front page text"
#define FRONT_CONTACT_NOTE "front page contact"

/* NULL removes it. */
void db_logo_set(Db *db, GBytes *png);

/* Both are NULL without a logo. */
GBytes *db_logo(Db *db);
char *db_logo_checksum(Db *db);
