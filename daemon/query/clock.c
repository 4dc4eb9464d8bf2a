#include "daemon/query/clock.h"

void story_add_clock(json_t *story, const Sight *sight)
{
    json_object_set_new(story, "clock", json_pack("{s:s}", "text", sight->game->row.clock));
}
