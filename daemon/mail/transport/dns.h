/* Looking up TXT and MX records, with libresolv: GResolver can't be told which server to ask. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether the text is "IPV4" or "IPV4:PORT". */
bool dns_is_server(const char *server);

/* Each record as one string; none if the name has none, and NULL if DNS gives no answer. `server`
 * is NULL for the system's. */
GStrv dns_text_records(const char *server, const char *name);

/* The same for the hosts in a domain's MX records. */
GStrv dns_mail_hosts(const char *server, const char *domain);
