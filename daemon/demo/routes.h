/* The demo's own pages: signing in as anyone, and the mailbox. */
#pragma once

#include "daemon/web/route.h"

extern const Route DEMO_ROUTES[];
