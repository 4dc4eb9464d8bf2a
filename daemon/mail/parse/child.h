/* The process in which a mail is parsed. One header can overflow the MIME library's stack, and a
 * small mail can cost it hundreds of megabytes, so the daemon never parses mail itself. */
#pragma once

#include <jansson.h>

#include "daemon/mail/parse/incoming.h"

#define CHILD_COMMAND "parse-mail"

/* parse_file's answer, got from a child. NULL and a refusal if the child gave none. */
json_t *child_ask(int fd, IncomingFormat format, const char *content_type, GError **error);

/* The child's side: limits this process, parses standard input, answers and exits. */
G_NORETURN void child_answer(IncomingFormat format, const char *content_type);
