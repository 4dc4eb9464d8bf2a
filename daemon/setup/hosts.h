/* Finding a mailbox's servers from its address, without its password. */
#pragma once

#include "daemon/store/settings.h"

/* Tries the table by the address's domain, the table by that domain's MX, and then autoconfig.
 * Returns the answers for the mailbox's form (answers.h), with empty hosts if none were found, and
 * `provider`, `hint` and `found`. Refuses a mailbox that takes no password. */
json_t *hosts_find(const Settings *settings, const char *address, GError **error);

/* The same answers, from the servers that the settings already name. */
json_t *hosts_in_settings(const Settings *settings);

/* Refuses a server that takes no password. */
bool hosts_check_usable(const char *host, GError **error);
