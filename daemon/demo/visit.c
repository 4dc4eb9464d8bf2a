#include "daemon/demo/visit.h"

#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/play.h"
#include "db/game_list.h"
#include "db/ladder.h"
#include "engine/bots/bot.h"

bool visit_move(WriteTx *tx, Game *game, Rng *rng, GError **error)
{
    g_autofree View *view = play_view(game->play, game->row.on_turn);
    Move move = bot_find(game->kind, "greedy", NULL)->choose(view, rng, 0);
    g_autofree char *text = move_text(game->kind, &move, MOVE_CANONICAL);
    tx->member = game->row.seat[game->row.on_turn - 1].member;
    return club_play(tx, game, game->row.turn, text, error);
}

static bool move_where_awaited(WriteTx *tx, Rng *rng, GError **error)
{
    json_auto_t *running = db_games_running(tx->db, tx->member);
    EACH_ITEM(summary, running) {
        const json_t *seats = json_object_get(summary, "seats");
        size_t on_turn = (size_t)field_int(summary, "on_turn") - 1;
        if (field_int(json_array_get(seats, on_turn), "member") != tx->member)
            continue;
        g_autoptr(Game) game = game_load(tx->db, field_int(summary, "id"), error);
        if (!game || !visit_move(tx, game, rng, error))
            return false;
    }
    return true;
}

/* The rules often say no, as they do to real members. */
static void try_a_challenge(WriteTx *tx, Rng *rng)
{
    json_auto_t *ladders = db_ladders(tx->db, tx->member);
    const json_t *ladder =
        json_array_get(ladders, (size_t)rng_below(rng, (int)json_array_size(ladders)));
    Id id = field_int(ladder, "id");
    g_autoptr(GArray) order = db_ladder_order(tx->db, id);
    int above = (int)field_int(ladder, "rung") - 2 - rng_below(rng, 5);
    write_part_begin(tx);
    write_part_end(tx, club_ladder_join(tx, id, NULL) &&
                           (above < 0 ||
                            club_ladder_challenge(tx, id, g_array_index(order, Id, above), NULL)));
}

bool visit(WriteTx *tx, int eagerness, Rng *rng, GError **error)
{
    if (!move_where_awaited(tx, rng, error))
        return false;
    if (rng_below(rng, 1000) < eagerness) {
        club_ladders_back(tx);
        try_a_challenge(tx, rng);
    }
    if (rng_below(rng, 400) == 0) {
        write_part_begin(tx);
        write_part_end(tx, club_take_leave(tx, 3 + rng_below(rng, 12), NULL));
    }
    return true;
}
