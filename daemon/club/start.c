#include "daemon/club/start.h"

#include "daemon/club/game.h"
#include "daemon/club/notify.h"

Id club_start(WriteTx *tx, const GamePlan *plan, GError **error)
{
    g_auto(Setup) setup = {0};
    if (!plan_set_up(plan, &setup, error))
        return 0;
    g_autofree char *clock = plan_clock(tx->db, plan);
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
