/* The built-in table of mail providers, templates/setup/providers.json. A row has `name`, patterns
 * for its addresses' `domains`, the domains of its `servers`, and either `unusable` or the URLs
 * `imap` and `smtp`. It may have `imap_user`, `hint` (a phrase's code) and `daily_limit`. */
#pragma once

#include "engine/phrase.h"

/* Each returns a new row, or NULL. Names are in lower case. */
json_t *provider_of_domain(const char *domain);
json_t *provider_of_server(const char *host);
