/* Finds the parts of a message that may hold the member's words and that we cannot read. */
#pragma once

#include "daemon/mail/parse/mime.h"

/* Of several, the last in this list is reported. */
typedef enum {
    UNREAD_NOTHING,
    UNREAD_FILE,
    UNREAD_PICTURE,
    UNREAD_WINMAIL,
    UNREAD_SIGNED, /* opaque S/MIME */
    UNREAD_ENCRYPTED,
} Unread;

/* `marked` is the body as marked text (lines.h). */
Unread unread_in(GMimeMessage *message, const char *marked);

/* "" for UNREAD_NOTHING. */
const char *unread_refusal_code(Unread unread);
