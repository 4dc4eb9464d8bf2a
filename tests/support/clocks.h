/* Games with a clock, for tests. */
#pragma once

#include "tests/support/club.h"

/* The first `seats` members play, and Ann is on turn. */
Id test_start_timed(Club *club, const char *kind, const char *clock, int seats);

/* As the player on turn is told it; 0 if there is none. */
Time test_deadline(Club *club, Id id);

Ending test_ending(Club *club, Id id);

/* Waits through `deadline`, which must be the game's last second, and sees it time out. */
void assert_times_out_after(Club *club, Id id, Time deadline);
