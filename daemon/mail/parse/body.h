/* Finds a message's words among its parts. */
#pragma once

#include <stdbool.h>

#include "daemon/mail/parse/mime.h"

typedef enum { BODY_PLAIN, BODY_HTML } BodyType;

/* Splits each multipart whose boundary GMime did not find in its header, by the boundary that its
 * content uses. */
void body_recover_parts(GMimeMessage *message);

/* Refuses parts beyond any sensible depth or number. Call it before any walk below. */
bool body_is_sane(GMimeMessage *message, GError **error);

/* The body as a reader who prefers this type sees it, as marked text (lines.h) of bounded size.
 * It is "" if no part has the type. */
char *body_marked(GMimeMessage *message, BodyType type);

/* Whether this is text that is shown as the message, rather than attached to it. */
bool body_is_shown(GMimeObject *part);

/* About the first `most` bytes of a part's content, decoded as by text_decode. */
char *body_text(GMimePart *part, size_t most);
