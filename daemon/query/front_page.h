/* What the club says about itself. Anyone may see it, also at a private club. */
#pragma once

#include "daemon/store/read_tx.h"

/* {name, text, paragraphs, contact, contact_in_url, logo}. `logo` is a path that changes with the
 * picture. What is not set is "" or, for the logo, null. */
json_t *query_front_page(ReadTx *tx);

GBytes *query_logo(ReadTx *tx, GError **error);
