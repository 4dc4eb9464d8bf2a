/* A table result that turns out to be a game of a club evening, and so must count only there. */
#pragma once

#include "daemon/club/table_result.h"
#include "db/table_result.h"

/* If the two players have a board that waits, this enters the result there and sets `result` to
 * its id. It refuses a result that their board has already. For any other game it does nothing. */
bool club_evening_game_take(WriteTx *tx, const TableResultRow *row, IfSame if_same, Id *result,
                            GError **error);
