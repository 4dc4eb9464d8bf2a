/* What a request says about the board on its page: the step, the size, and the move being built. */
#pragma once

#include "daemon/view/board.h"
#include "daemon/web/request.h"

/* board_for_page at the request's `step`. It adds `large`, which every tap keeps, and `resize`, a
 * link that switches it. These enlarge the table for a reader without JavaScript. */
json_t *board_for_request(Request *request, BoardView board);

/* A move that is being built is a tapped `draft` or a typed `move`. Links and forms that have
 * nothing to do with it carry it along. */
typedef struct {
    const char *draft, *move;
} Built;

/* From the query, or from the fields of parts/game/built.html. */
Built built_of_request(Request *request);

/* `url` with the move in its query. */
char *built_url(Built built, const char *url);

/* {draft, move, query: to append to a link's query, url: `page_url` with the move} */
json_t *built_for_page(Built built, const char *page_url);
