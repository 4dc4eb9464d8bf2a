#include "daemon/demo/visit.h"

#include "daemon/club/ladders.h"
#include "daemon/club/leave.h"
#include "daemon/club/play.h"
#include "db/game_list.h"
#include "db/ladder.h"
#include "engine/bots/bot.h"

bool visit_move(Act *act, Game *game, Rng *rng, GError **error)
{
    g_autofree View *view = play_view(game->play, game->row.on_turn);
    Move move = bot_find(game->kind, "greedy", NULL)->choose(view, rng, 0);
    g_autofree char *text = move_text(game->kind, &move, MOVE_CANONICAL);
    act->member = game->row.seat[game->row.on_turn - 1].member;
    return club_play(act, game, game->row.turn, text, error);
}

static bool move_where_awaited(Act *act, Rng *rng, GError **error)
{
    json_auto_t *running = db_games_running(act->db, act->member);
    EACH_ITEM(summary, running) {
        const json_t *seats = json_object_get(summary, "seats");
        size_t on_turn = (size_t)field_int(summary, "on_turn") - 1;
        if (field_int(json_array_get(seats, on_turn), "member") != act->member)
            continue;
        g_autoptr(Game) game = game_load(act->db, field_int(summary, "id"), error);
        if (!game || !visit_move(act, game, rng, error))
            return false;
    }
    return true;
}

/* The rules often say no, as they do to real members. */
static void try_a_challenge(Act *act, Rng *rng)
{
    json_auto_t *ladders = db_ladders(act->db, act->member);
    const json_t *ladder =
        json_array_get(ladders, (size_t)rng_below(rng, (int)json_array_size(ladders)));
    Id id = field_int(ladder, "id");
    g_autoptr(GArray) order = db_ladder_order(act->db, id);
    int above = (int)field_int(ladder, "rung") - 2 - rng_below(rng, 5);
    act_part_begin(act);
    act_part_end(act, club_ladder_join(act, id, NULL) &&
                          (above < 0 ||
                           club_ladder_challenge(act, id, g_array_index(order, Id, above), NULL)));
}

bool visit(Act *act, int eagerness, Rng *rng, GError **error)
{
    if (!move_where_awaited(act, rng, error))
        return false;
    if (rng_below(rng, 1000) < eagerness) {
        club_ladders_back(act);
        try_a_challenge(act, rng);
    }
    if (rng_below(rng, 400) == 0) {
        act_part_begin(act);
        act_part_end(act, club_take_leave(act, 3 + rng_below(rng, 12), NULL));
    }
    return true;
}
