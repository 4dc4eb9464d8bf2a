#include "daemon/club/planned.h"

#include "daemon/model/club_rules.h"
#include "db/member.h"

bool planned_check(const GamePlan *plan, GError **error)
{
    if (json_object_get(plan->options, "seed"))
        return refuse(error, REFUSED_FORBIDDEN, "plan.no_seed", NULL);
    return plan_check(plan, error);
}

bool planned_check_members(Db *db, const Id *members, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        g_autoptr(Member) member = db_member(db, members[i]);
        if (members[i] && !(member && member->standing == STANDING_ACTIVE))
            return refuse(error, REFUSED_BY_RULES, "plan.member_left", NULL);
    }
    return true;
}

json_t *planned_options(const GamePlan *plan)
{
    json_t *options = options_that_apply(game_kind_find(plan->kind, NULL), plan->options);
    json_object_del(options, "players");
    return options;
}

char *planned_clock(Db *db, const GamePlan *plan)
{
    return plan->clock ? g_strdup(plan->clock) : club_default_clock(db);
}

GamePlan planned_from(const json_t *stored)
{
    return (GamePlan){field_text(stored, "kind"), json_object_get(stored, "options"),
                      .clock = field_text(stored, "clock")};
}
