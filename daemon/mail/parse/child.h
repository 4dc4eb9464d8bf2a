/* The process in which a mail is parsed. One header can overflow the MIME library's stack, and a
 * small mail can cost it hundreds of megabytes, so the daemon never parses mail itself. Each
 * mail has a child of its own, which comes from a forker (forker.h). */
#pragma once

#include <jansson.h>

#include "daemon/mail/parse/incoming.h"

/* parse_file's answer, got from a child. NULL and a refusal if the child gave none. */
json_t *child_ask(int fd, IncomingFormat format, const char *content_type, GError **error);
