/* Puts a message together again that a provider took apart, so that all ways in read alike. */
#pragma once

#include <stdbool.h>

#include "daemon/mail/parse/mime.h"

typedef struct Rebuild Rebuild;

Rebuild *rebuild_new(void);

/* Each ignores NULL. Text is UTF-8. */
void rebuild_header(Rebuild *rebuild, const char *name, const char *value);
void rebuild_header_block(Rebuild *rebuild, const char *block);
void rebuild_attach(Rebuild *rebuild, const char *type, const char *text);

/* Adds an empty part of this type (may be NULL), for an attachment whose content is not wanted. */
void rebuild_mention(Rebuild *rebuild, const char *type);

/* Whether an attachment of this type (may be NULL) can be part of a report. No other is wanted. */
bool rebuild_wants(const char *type);

/* Frees `rebuild` and returns the message. Either body may be NULL. */
GMimeStream *rebuild_finish(Rebuild *rebuild, const char *plain, const char *html);
