/* The plain facts in a message's headers. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "daemon/mail/read/mime.h"

/* False for text that merely has a colon in its first line. */
bool headers_are_a_mails(GMimeMessage *message);

/* The first header of this name on one line, or NULL. */
char *headers_get(GMimeMessage *message, const char *name);
bool headers_have(GMimeMessage *message, const char *name);

/* The sender's bare address, or "". */
const char *headers_from(GMimeMessage *message);

/* Whether Return-Path is <>, as on mail that must never be answered. */
bool headers_have_null_path(GMimeMessage *message);

bool headers_id_is_safe(const char *id);

/* The safe ids in References: all, or the first and the newest when there are very many. */
json_t *headers_references(GMimeMessage *message);
