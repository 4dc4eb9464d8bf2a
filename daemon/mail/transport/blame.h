/* Whose fault it is that a mail was refused, judged alike for an SMTP reply and for a bounce. */
#pragma once

#include "daemon/model/mail.h"

/* `said` is a reply to RCPT or a bounce's diagnostic, in UTF-8. A reply to any other command is
 * never about the address. `permanent` is whether the server called the failure so. */
Blame blame_for(const char *said, bool permanent);
