/* What the child does: from a file to an answer in JSON, whose members are named as Incoming's. */
#pragma once

#include <jansson.h>

#include "daemon/mail/parse/incoming.h"

/* Never NULL: a refusal is an answer too. */
json_t *parse_file(int fd, IncomingFormat format, const char *content_type);

/* Turns an answer that is a refusal back into that refusal. */
bool parse_succeeded(const json_t *answer, GError **error);
