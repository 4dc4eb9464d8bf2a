/* Stopping the clocks whose turn mail we fail to send. */
#pragma once

#include "daemon/core/act.h"

/* Call it after every try at sending a mail of any kind, with the time at which the try began.
 * From a try that finds our own server down until one that doesn't, the clock stands still in each
 * game whose turn mail is still owed. */
void club_credit_mail_wait(Act *act, Time began, bool server_down);
