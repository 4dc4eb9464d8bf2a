/* Working out a finished game's review, a move at a time, so that no bot's move waits long. */
#pragma once

#include "daemon/store/club.h"

typedef struct Review Review;

/* NULL if the game has a review, is not over, or can't be read. */
Review *review_begin(Club *club, Id id);
void review_free(Review *review);

/* False once no move is left. */
bool review_next_move(Review *review);

bool review_store(Club *club, const Review *review);
