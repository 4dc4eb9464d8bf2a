/* Asking a domain for its mail servers, in Thunderbird's autoconfig format. */
#pragma once

#include "daemon/store/settings.h"

/* {imap, imap_user, smtp, smtp_user}, as in a row of providers.h, or NULL. Servers without TLS are
 * passed over. It takes some seconds if nobody answers. */
json_t *autoconfig_find(const Settings *settings, const char *domain);
