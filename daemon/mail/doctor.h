/* Checking a club's mail settings by using them. */
#pragma once

#include "daemon/store/club.h"

/* Prints a line for each finding, with what to mend. Waits at most `seconds` for its test mails.
 * Returns whether all is well. */
bool doctor_examine(Club *club, int seconds);
