/* The copy of a message that the club stores. */
#pragma once

#include "daemon/mail/parse/mime.h"

/* Takes the attachments out of `message`, and returns at most INCOMING_MAX_KEPT bytes of the rest.
 */
char *kept_in_base64(GMimeMessage *message);
