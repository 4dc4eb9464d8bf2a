#include "daemon/bots/turn.h"

#include "daemon/base/log.h"
#include "daemon/bots/think.h"
#include "daemon/club/bots.h"
#include "daemon/club/play.h"
#include "daemon/store/read_tx.h"
#include "db/bot.h"
#include "db/member.h"
#include "engine/bots/bot.h"

/* All that a bot gets. */
typedef struct {
    const Bot *bot;
    const View *view;
    Rng rng;
    Move move;
} Choice;

static void choose(void *data)
{
    Choice *choice = data;
    choice->move = choice->bot->choose(choice->view, &choice->rng, 0);
}

/* A hash, so that the bot's lots repeat with the game's seed and tell nothing about the draws. */
static Rng lots_for(const GameRow *row)
{
    g_autofree char *text = g_strdup_printf("bot %d %s", row->turn, row->seed);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hash[2 * sizeof(uint64_t)] = '\0';
    return (Rng){g_ascii_strtoull(hash, NULL, 16)};
}

static void think_about(const Game *game, const char *bot, BotTurn *turn)
{
    int seat = game->row.on_turn;
    g_autofree View *view = play_view(game->play, seat);
    if (game->status.on_turn != seat || !view_lists_moves(game->kind, view)) {
        refuse(&turn->damage, REFUSED_BY_RULES, "bot.no_moves", NULL);
        return;
    }
    Choice choice = {bot_find(game->kind, bot, &turn->damage), view, lots_for(&game->row)};
    if (!choice.bot)
        return;
    think_gently(choose, &choice);
    turn->turn = game->row.turn;
    turn->move = move_text(game->kind, &choice.move, MOVE_CANONICAL);
}

static Member *member_on_turn(Db *db, const GameRow *row)
{
    return row->ending || !row->on_turn ? NULL : db_member(db, row->seat[row->on_turn - 1].member);
}

bool bot_turn_think(Club *club, BotTurn *turn)
{
    ReadTx tx = read_begin(club, 0);
    *turn = (BotTurn){db_bot_call_next(tx.db, tx.now)};
    g_autoptr(Game) game = turn->game ? game_load(tx.db, turn->game, &turn->damage) : NULL;
    g_autoptr(Member) member = game ? member_on_turn(tx.db, &game->row) : NULL;
    if (!read_end(&tx, NULL) || !turn->game)
        return false;
    turn->events = game ? (int)game->events->len : 0;
    if (member && member->bot)
        think_about(game, member->bot, turn);
    return true;
}

void bot_turn_clear(BotTurn *turn)
{
    g_clear_pointer(&turn->move, g_free);
    g_clear_error(&turn->damage);
}

static bool takes_offer(const GameRow *row, const Seat *mine)
{
    bool offered = false, behind = false;
    for (const Seat *other = row->seat; other < row->seat + row->seats; other++) {
        offered |= !other->gone && other->agrees;
        behind |= !other->gone && other->score > mine->score;
    }
    return mine->bot && !mine->gone && !row->ending && offered && !behind;
}

static bool answer_offers(WriteTx *tx, Game *game, GError **error)
{
    for (const Seat *seat = game->row.seat; seat < game->row.seat + game->row.seats; seat++) {
        WriteTx as_bot = *tx;
        as_bot.member = seat->member;
        if (takes_offer(&game->row, seat) && !club_agree(&as_bot, game, error))
            return false;
    }
    return true;
}

static bool serve(WriteTx *tx, const BotTurn *turn, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, turn->game, error);
    if (!game || !answer_offers(tx, game, error))
        return false;
    db_bot_call_remove(tx->db, turn->game);
    /* A third player who leaves changes the position, though not the turn. */
    if (!turn->move || game->row.ending || (int)game->events->len != turn->events) {
        club_call_bot(tx, &game->row);
        return true;
    }
    WriteTx as_bot = *tx;
    as_bot.member = game->row.seat[game->row.on_turn - 1].member;
    return club_play(&as_bot, game, turn->turn, turn->move, error);
}

bool bot_turn_play(Club *club, const BotTurn *turn)
{
    g_autoptr(GError) error = turn->damage ? g_error_copy(turn->damage) : NULL;
    WriteTx tx = write_begin(club, 0);
    write_part_begin(&tx);
    bool served = write_part_end(&tx, !error && serve(&tx, turn, &error));
    if (!served)
        db_bot_call(tx.db, turn->game, tx.now + HOUR);
    if (!write_end(&tx, true, NULL))
        return false;
    if (!served)
        log_event("no bot's move in game %" G_GINT64_FORMAT " for an hour: %s", turn->game,
                  error ? error->message : "no reason");
    return true;
}
