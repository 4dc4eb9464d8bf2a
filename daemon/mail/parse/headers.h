/* The plain facts in a message's headers. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "daemon/mail/parse/mime.h"

/* False for text that merely has a colon in its first line. */
bool headers_are_a_mails(GMimeMessage *message);

/* The first header of this name on one line, or NULL. */
char *headers_get(GMimeMessage *message, const char *name);
bool headers_have(GMimeMessage *message, const char *name);

/* Whether any header of this name matches. A forwarder may add its own above the sender's. */
bool headers_match(GMimeMessage *message, const char *name, const GRegex *pattern);

/* The bare address in From, or "". */
const char *headers_from(GMimeMessage *message);

/* The same, unless a group or a forwarder rewrote From and kept the writer's address elsewhere. */
char *headers_writer(GMimeMessage *message);

bool headers_say_redirected(GMimeMessage *message);

/* Whether Return-Path is <>, as on mail that must never be answered. */
bool headers_have_null_path(GMimeMessage *message);

/* Whether a header says that a program wrote the message, rather than passed it on.
 * X-Auto-Response-Suppress does not count: Outlook puts it on people's mail too. */
bool headers_say_automatic(GMimeMessage *message);

/* The subject without the "[tag]" that a group or a gateway puts before it. */
char *headers_subject(GMimeMessage *message);

bool headers_id_is_safe(const char *id);

/* The safe ids in References: all, or the first and the newest when there are very many. */
json_t *headers_references(GMimeMessage *message);
