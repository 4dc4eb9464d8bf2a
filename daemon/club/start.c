#include "daemon/club/start.h"

#include "daemon/base/secret.h"
#include "daemon/club/advance.h"
#include "daemon/club/notify.h"
#include "daemon/model/club_rules.h"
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

static bool check_clock(const GamePlan *plan, GError **error)
{
    Clock clock = {0};
    if (!plan->clock)
        return true;
    if (!clock_parse(plan->clock, &clock, error))
        return false;
    bool others_wait = plan->contest == CONTEST_LADDER || plan->contest == CONTEST_TOURNAMENT;
    return clock.kind != CLOCK_NONE || !others_wait ||
           refuse(error, REFUSED_BY_RULES, "clock.needed", NULL);
}

static bool set_up(const GamePlan *plan, Setup *setup, GError **error)
{
    const GameKind *kind = game_kind_find(plan->kind, error);
    g_autofree char *seed = secret_seed();
    if (!kind || !setup_check(setup, kind, plan->options, plan->seats, seed, error) ||
        !check_players(plan, setup, error) || !check_by_post(setup, error) ||
        !check_clock(plan, error))
        return false;
    g_autoptr(Play) trial = play_new(setup, error);
    return trial != NULL;
}

bool plan_check(const GamePlan *plan, GError **error)
{
    g_auto(Setup) setup = {0};
    return set_up(plan, &setup, error);
}

Id club_start(WriteTx *tx, const GamePlan *plan, GError **error)
{
    g_auto(Setup) setup = {0};
    if (!set_up(plan, &setup, error))
        return 0;
    g_autofree char *clock = plan->clock ? g_strdup(plan->clock) : club_default_clock(tx->db);
    GameRow row = {.kind = (char *)setup.kind->name,
                   .rules = setup.rules_version,
                   .options = setup.options,
                   .seed = setup.seed,
                   .chosen_seed = json_object_get(plan->options, "seed") != NULL,
                   .clock = clock,
                   .contest = plan->contest,
                   .contest_id = plan->contest_id,
                   .started = tx->now,
                   .seats = setup.seats};
    for (int i = 0; i < setup.seats; i++)
        row.seat[i].member = plan->members[i];

    g_autoptr(Game) game = game_load(tx->db, db_game_add(tx->db, &row), error);
    if (!game || !club_advance(tx, game, error))
        return 0;
    if (!game->row.ending)
        club_notify_players(tx, game, game->row.on_turn, "started", NULL);
    return game->row.id;
}
