/* A game's reminder, and then its timeout. */
#include "daemon/model/clock.h"
#include "daemon/club/advance.h"
#include "daemon/club/clocks.h"
#include "daemon/club/notify.h"
#include "daemon/club/scheduler.h"
#include "db/downtime.h"
#include "db/timer.h"

/* A parked timer is woken when its wait ends. This is in case it never does, as when IMAP is taken
 * out of the settings. */
enum { PARKED_FOR = HOUR };

static bool look_again(WriteTx *tx, GameClock *clock, Time due, bool waiting)
{
    clock->row.parked = waiting && due < tx->now + PARKED_FOR;
    db_clock_set(tx->db, &clock->row);
    db_timer_set(tx->db, CLOCK_TIMER, clock->row.game,
                 clock->row.parked ? tx->now + PARKED_FOR : due);
    return true;
}

/* What a reminder needs to repeat a question, and a `yes` to it to do the same. */
static json_t *repeat_question(const Mail *question, bool extra_day)
{
    static const char *const KEPT[] = {"move", "held"};
    json_t *data = json_pack("{s:b}", "extra_day", extra_day);
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
        json_object_set(data, KEPT[i], json_object_get(question->data, KEPT[i]));
    return data;
}

/* The reminder of an extra day goes out as an answer does, also to a member who wants no mail. */
static bool remind(WriteTx *tx, GameClock *clock, bool extra_day, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, clock->row.game, error);
    if (!game)
        return false;
    g_autoptr(Mail) question = club_open_question(tx, game->row.id);
    json_auto_t *data = question ? repeat_question(question, extra_day) : NULL;
    club_notify(tx, &(Notification){game->row.seat[clock->seat - 1].member, "reminder", game,
                                    game->row.turn, .perishable = true, .data = data,
                                    .answers = question && extra_day ? question->answers : NULL});
    clock->row.reminder = 0;
    return look_again(tx, clock, clock->deadline + 1, clock->held);
}

static bool time_out(WriteTx *tx, const GameClock *clock, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, clock->row.game, error);
    if (!game || !club_event(tx, game, STORED_TIMEOUT, clock->seat, NULL, error))
        return false;
    if (!game->row.ending)
        club_notify(tx, &(Notification){game->row.seat[clock->seat - 1].member, "timed-out", game,
                                        game->row.turn});
    return true;
}

/* A move that was in time may still lie in the mailbox. */
static bool awaits_poll(const WriteTx *tx, const GameClock *clock)
{
    return tx->club->settings->mail.imap && db_moment(tx->db, MOMENT_POLL) <= clock->deadline;
}

static bool fire(WriteTx *tx, Id id, GError **error)
{
    g_auto(GameRow) game = {0};
    g_auto(GameClock) clock = {0};
    if (!db_game(tx->db, id, &game) || !game_clock_read(tx->db, &game, tx->now, &clock)) {
        club_clock_end(tx, id);
        return true;
    }
    if (game.seat[clock.seat - 1].bot) /* it never runs out; the next turn sets the timer again */
        return true;
    if (tx->now > clock.deadline && awaits_poll(tx, &clock))
        return look_again(tx, &clock, tx->now, true);
    if (tx->now > clock.deadline)
        return club_clock_grace(tx, &clock) ? remind(tx, &clock, true, error)
                                            : time_out(tx, &clock, error);
    Time due =
        clock.row.reminder ? game_clock_when_left(&clock, clock.row.reminder) : clock.deadline + 1;
    return due > tx->now ? look_again(tx, &clock, due, clock.held)
                         : remind(tx, &clock, false, error);
}

const Timer timer_clock = {fire};
