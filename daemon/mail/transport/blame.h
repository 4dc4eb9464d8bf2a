/* Whose fault it is that a mail was refused, judged alike for an SMTP reply and for a bounce. */
#pragma once

#include <stdbool.h>

typedef enum {
    BLAME_CLUB,    /* anything without evidence about the address */
    BLAME_MAILBOX, /* the recipient's mailbox is full */
    BLAME_ADDRESS, /* the address doesn't exist, or is closed */
} Blame;

/* `said` is a reply to RCPT or a bounce's diagnostic, in UTF-8. A reply to any other command is
 * never about the address. `permanent` is whether the server called the failure so. */
Blame blame_for(const char *said, bool permanent);
