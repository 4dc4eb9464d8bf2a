#include "daemon/query/home_events.h"

#include "daemon/query/invitation.h"

enum { OFFERS_SHOWN = 3 };

json_t *query_home_events(Reading *reading)
{
    return json_pack("{s:o}", "offers", query_offers(reading, OFFERS_SHOWN));
}
