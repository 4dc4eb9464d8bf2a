/* The finished games whose review was asked for. It lives in memory, since a GET stores nothing;
 * what is lost or turned away is asked for again by the next look at the replay. */
#pragma once

#include "db/db.h"

typedef struct ReviewQueue ReviewQueue;

ReviewQueue *review_queue_new(void);
void review_queue_free(ReviewQueue *queue);

/* False if the game is in it already, or if `most` games are. */
bool review_queue_add(ReviewQueue *queue, Id game, guint most);

/* The game that has waited longest, or 0. It stays in the queue until review_queue_done. */
Id review_queue_first(ReviewQueue *queue);
void review_queue_done(ReviewQueue *queue);
