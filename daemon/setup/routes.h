/* The pages of set-up, under /setup/SECRET: the club, its mailbox, and the test of its mail. What
 * was typed stays in the daemon's memory until the test has passed. */
#pragma once

#include "daemon/web/route.h"

extern const Route SETUP_ROUTES[];

/* Set-up raises this once it has written the settings, for the daemon to take them.
 */
#define SETUP_SIGNAL SIGUSR1

/* Forgets what was typed, and ends a test. For when no request is being handled. */
void setup_forget(void);
