#include "daemon/query/home_events.h"

#include "daemon/query/invitation.h"
#include "daemon/query/table_result.h"
#include "daemon/query/tournament.h"

enum { OFFERS_SHOWN = 3, TOURNAMENTS_SHOWN = 10 };

json_t *query_home_events(ReadTx *tx)
{
    return json_pack("{s:o, s:o, s:o}", "claims", query_table_results_waiting(tx), "offers",
                     query_offers(tx, OFFERS_SHOWN), "tournaments",
                     query_tournaments(tx, "signup", 0, TOURNAMENTS_SHOWN));
}
