/* An organiser changes what the front page says about the club. */
#pragma once

#include "daemon/store/write_tx.h"

/* NULL keeps a value, and "" removes it. */
bool club_front_page_set(WriteTx *tx, const char *text, const char *contact, GError **error);

/* `png` comes from logo_from_upload. NULL removes the logo. */
bool club_logo_set(WriteTx *tx, GBytes *png, GError **error);
