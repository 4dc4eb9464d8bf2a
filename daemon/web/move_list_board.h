/* The board of a lesson, a score sheet or tried moves, as the request's query asks for it. */
#pragma once

#include "daemon/model/move_list.h"
#include "daemon/web/request.h"

typedef struct {
    const MoveList *move_list;
    int seat;              /* who looks, and may move when on turn */
    guint first_news;      /* the moves from this index on are pointed out */
    const json_t *players; /* what to call each seat */
    const char *url;       /* the page, perhaps with a query */
} MoveListBoard;

/* {board, facts, here, here_with, typed, refusal}, for parts/board.html and
 * parts/trail-typing.html. The query may have `draft` (taps), `move` (typed, to preview) or `event`
 * (an earlier move's number, to replay), and `step`. `board.move` is the canonical text of a move
 * that is ready. */
json_t *move_list_board(Request *request, const MoveListBoard *shown);
