#include "daemon/query/stakes.h"

static json_t *contest_of(const Sight *sight)
{
    const GameRow *row = &sight->game->row;
    return row->contest ? json_pack("{s:s, s:I}", "kind", contest_kind_name(row->contest), "id",
                                    (json_int_t)row->contest_id)
                        : json_null();
}

void story_add_stakes(json_t *story, const Sight *sight)
{
    json_object_set_new(story, "stakes", json_pack("{s:o}", "contest", contest_of(sight)));
}

void summary_add_stakes(json_t *summary, const Sight *sight)
{
    json_object_set_new(summary, "contest", contest_of(sight));
}
