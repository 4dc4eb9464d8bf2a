/* The commands that a reply may hold, in every language. docs/members/replying.md lists them. */
#pragma once

#include <glib.h>

typedef enum {
    ORDER_NONE,
    ORDER_HELP,
    ORDER_BOARD,
    ORDER_GAMES,
    ORDER_RESIGN,
    ORDER_ACCEPT,
    ORDER_DECLINE,
    ORDER_AGREE,
    ORDER_YES,
    ORDER_OK, /* a yes that is too faint to resign by */
    ORDER_NO,
    ORDER_STOP,
    ORDER_START,
    ORDER_AWAY,
    ORDER_BACK,
    ORDERS
} Order;

/* The command that the line is, with nothing but courtesies around it. "yes?" and "yes..." are
 * none. For ORDER_AWAY, `days` (may be NULL) gets its number, or 0. */
Order order_of_line(const char *line, gint64 *days);

/* What follows "say" or "zeg", or NULL. */
const char *order_chat(const char *line);

/* What follows "game 17:" or "partij 17", or NULL. */
const char *order_for_game(const char *line, gint64 *game);
