/* Games between greedy bots, for the benchmark.
 *
 *   stock GAME FIRST COUNT     prints whole games from numbered seeds, as lines of JSON
 *   stock history DIR COUNT    stores finished games of the last five years in a club */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "daemon/club/game.h"
#include "db/mail.h"
#include "engine/bots/bot.h"

/* All history is between the club's first members, so each one's own grows with the club's. The
 * last of them never plays the Kwantumspel. */
enum { REGULARS = 8, KWANTUM_ONE_IN = 10, RESIGN_AFTER = 80, HISTORY = 5 * 365 * DAY };
enum { GAMES_AN_ACT = 500 };

static Move greedy_move(const Play *play, Rng *rng)
{
    g_autofree View *view = play_view(play, play_status(play).on_turn);
    return bot_find(play->kind, "greedy", NULL)->choose(view, rng, 0);
}

static char *numbered_seed(long number)
{
    return g_strdup_printf("%064lx", number);
}

/* Forced passes are left out, since the club plays those. */
static void print_game(const GameKind *kind, long number)
{
    g_autofree char *seed = numbered_seed(number);
    g_auto(Setup) setup = {0};
    setup_check(&setup, kind, NULL, 2, seed, NULL);
    g_autoptr(Play) play = play_new(&setup, NULL);
    json_t *moves = json_array();
    Rng rng = {number};
    for (Status status; (status = play_status(play)).on_turn;) {
        Event event = {EVENT_MOVE, status.on_turn, greedy_move(play, &rng)};
        g_autofree char *text = move_text(play->kind, &event.move, MOVE_CANONICAL);
        if (!status.forced)
            json_array_append_new(moves, json_pack("[i, i, s]", status.turn, event.seat, text));
        play_apply(play, &event, NULL);
    }
    json_auto_t *game = json_pack("{s:s, s:o}", "seed", seed, "moves", moves);
    json_dumpf(game, stdout, 0);
    putchar('\n');
}

static Game *start_game(WriteTx *tx, long number, Rng *rng, GError **error)
{
    bool kwantum = rng_below(rng, KWANTUM_ONE_IN) == 0;
    const GameKind *kind = game_kind_find(kwantum ? "kwantum" : "qwirkle", NULL);
    g_autofree char *seed = numbered_seed(-number);
    json_auto_t *options = json_object();
    GameRow row = {.kind = (char *)kind->name,
                   .seed = seed,
                   .clock = "bank=7d+1d",
                   .rules = kind->rules_version,
                   .options = options,
                   .started = tx->now,
                   .seats = 2};
    int players = REGULARS - kwantum, first = rng_below(rng, players);
    row.seat[0].member = 1 + first;
    row.seat[1].member = 1 + (first + 1 + rng_below(rng, players - 1)) % players;
    return game_load(tx->db, db_game_add(tx->db, &row), error);
}

/* It skips each turn's clock and mail. The end is the club's own: result, ratings and archive. */
static bool store_game(WriteTx *tx, long number, GError **error)
{
    Rng rng = {number};
    g_autoptr(Game) game = start_game(tx, number, &rng, error);
    for (Status status; game && (status = play_status(game->play)).on_turn;) {
        Move move = greedy_move(game->play, &rng);
        g_autofree char *text = move_text(game->kind, &move, MOVE_CANONICAL);
        EventRow event = status.turn > RESIGN_AFTER
                             ? (EventRow){STORED_RESIGN, status.on_turn, NULL, tx->now}
                             : (EventRow){STORED_MOVE, status.on_turn, text, tx->now};
        if (!game_apply(game, event.kind, event.seat, &move, event.at, error))
            return false;
        db_event_add(tx->db, game->row.id, (int)game->events->len, &event);
    }
    return game && club_finish(tx, game, error);
}

static void count_mail_as_sent(WriteTx *tx)
{
    json_auto_t *owed = db_mail_due(tx->db, G_MAXINT64, G_MAXINT);
    EACH_ITEM(mail, owed)
        db_mail_tried(tx->db, field_int(mail, "id"), MAIL_SENT, tx->now, NULL, NULL);
}

static bool store_history(const char *folder, long count, GError **error)
{
    g_autoptr(Club) club = club_open(folder, NULL, error);
    bool stored = club != NULL;
    for (long number = 1; stored && number <= count;) {
        WriteTx tx = write_begin(club, 0);
        Time today = tx.now;
        for (int i = 0; stored && i < GAMES_AN_ACT && number <= count; i++, number++) {
            tx.now = tx.arrived = today - DAY - HISTORY * (count - number) / count;
            stored = store_game(&tx, number, error);
        }
        count_mail_as_sent(&tx);
        stored = write_end(&tx, stored, error);
    }
    return stored;
}

int main(int count, char **words)
{
    if (count != 4 || sodium_init() < 0) {
        fputs("usage: stock GAME FIRST COUNT | stock history DIR COUNT\n", stderr);
        return 2;
    }
    long games = strtol(words[3], NULL, 10);
    g_autoptr(GError) error = NULL;
    if (g_str_equal(words[1], "history")) {
        store_history(words[2], games, &error);
    } else {
        const GameKind *kind = game_kind_find(words[1], &error);
        for (long i = 0; kind && i < games; i++)
            print_game(kind, strtol(words[2], NULL, 10) + i);
    }
    if (error)
        fprintf(stderr, "stock: %s\n", error->message);
    return error != NULL;
}
