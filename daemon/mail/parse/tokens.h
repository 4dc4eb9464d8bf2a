/* Finds what may be the token of the mail of ours that a message answers. */
#pragma once

#include <jansson.h>

#include "daemon/mail/parse/mime.h"

/* A list of candidates, best first. `recipients` are the envelope's, and `returned` is text that
 * may hold the headers that a report sends back; either may be "". */
json_t *tokens_find(GMimeMessage *message, const char *recipients, const char *returned);
