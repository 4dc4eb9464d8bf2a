#include "daemon/model/plan.h"

#include "daemon/base/secret.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/game.h"
#include "daemon/model/other_game.h"
#include "db/member.h"
#include "engine/contest/clock.h"

static bool check_players(const GamePlan *plan, const Setup *setup, GError **error)
{
    if (setup->seats != plan->seats)
        return refuse(error, REFUSED_BY_RULES, "game.players_differ", "{s:i, s:i}", "option",
                      setup->seats, "named", plan->seats);
    for (int i = 0; i < plan->seats; i++)
        for (int j = 0; j < i; j++)
            if (plan->members[i] && plan->members[i] == plan->members[j])
                return refuse(error, REFUSED_BY_RULES, "game.player_twice", NULL);
    return true;
}

static bool check_by_post(const Setup *setup, GError **error)
{
    for (const OptionSpec *spec = setup->kind->options; spec && spec->name; spec++)
        if (spec->not_by_post && g_strcmp0(setup_option(setup, spec->name), spec->fallback) != 0)
            return refuse(error, REFUSED_BY_RULES, "game.not_by_post", "{s:s}", "name", spec->name);
    return true;
}

static bool check_ladder_rules(const GamePlan *plan, GError **error)
{
    return plan->contest != CONTEST_LADDER || !json_object_get(plan->options, RULES_OPTION) ||
           refuse(error, REFUSED_BY_RULES, "plan.ladder_rules", NULL);
}

bool plan_needs_clock(const GamePlan *plan)
{
    return plan->contest == CONTEST_LADDER || plan->contest == CONTEST_TOURNAMENT;
}

static bool check_clock(const GamePlan *plan, GError **error)
{
    Clock clock = {0};
    if (!plan->clock)
        return true;
    if (!clock_parse(plan->clock, &clock, error))
        return false;
    return clock.kind != CLOCK_NONE || !plan_needs_clock(plan) ||
           refuse(error, REFUSED_BY_RULES, "clock.needed", NULL);
}

bool plan_set_up(const GamePlan *plan, Setup *setup, GError **error)
{
    const GameKind *kind = game_kind_find(plan->kind, error);
    g_autofree char *seed = secret_seed();
    if (!kind || !setup_check(setup, kind, plan->options, plan->seats, seed, error) ||
        !check_players(plan, setup, error) || !check_by_post(setup, error) ||
        !check_clock(plan, error) || !check_ladder_rules(plan, error))
        return false;
    g_autoptr(Play) trial = play_new(setup, error);
    return trial != NULL;
}

bool plan_check(const GamePlan *plan, GError **error)
{
    g_auto(Setup) setup = {0};
    return plan_set_up(plan, &setup, error);
}

bool plan_check_unseeded(const GamePlan *plan, GError **error)
{
    if (json_object_get(plan->options, "seed"))
        return refuse(error, REFUSED_FORBIDDEN, "plan.no_seed", NULL);
    return plan_check(plan, error);
}

bool plan_check_at_table(Db *db, const GamePlan *plan, GError **error)
{
    const GameKind *kind = club_game_find(db, plan->kind, error);
    if (!kind || game_has_referee(kind))
        return kind && plan_check(plan, error);
    if (json_object_size(plan->options))
        return refuse(error, REFUSED_BY_RULES, "other_game.no_options", "{s:s}", "title",
                      kind->name);
    if (plan->seats < kind->min_seats || plan->seats > kind->max_seats)
        return refuse(error, REFUSED_BY_RULES, "result.seats", "{s:o, s:i}", "title",
                      game_kind_title(kind), "count", plan->seats);
    return check_players(plan, &(Setup){kind, .seats = plan->seats}, error);
}

bool plan_check_members(Db *db, const Id *members, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        g_autoptr(Member) member = db_member(db, members[i]);
        if (members[i] && !(member && member->standing == STANDING_ACTIVE))
            return refuse(error, REFUSED_BY_RULES, "plan.member_left", NULL);
    }
    return true;
}

char *plan_clock(Db *db, const GamePlan *plan)
{
    return plan->clock ? g_strdup(plan->clock) : club_default_clock(db);
}

GameTerms plan_terms(Db *db, const GamePlan *plan)
{
    const GameKind *kind = club_game_find(db, plan->kind, NULL);
    if (!game_has_referee(kind))
        return (GameTerms){g_strdup(kind->name), g_strdup("none"), json_object()};
    json_t *options = options_that_apply(kind, plan->options);
    json_object_del(options, "players");
    if (!json_object_get(options, RULES_OPTION))
        json_object_set_new(options, RULES_OPTION, json_sprintf("%d", kind->rules_version));
    return (GameTerms){g_strdup(plan->kind), plan_clock(db, plan), options};
}

GamePlan plan_for_contest(const GameTerms *terms, ContestKind contest, Id id)
{
    return (GamePlan){terms->kind,           terms->options,     2,
                      .clock = terms->clock, .contest = contest, .contest_id = id};
}
