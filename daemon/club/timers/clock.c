/* A game's reminder, and then its timeout. */
#include "daemon/club/advance.h"
#include "daemon/club/clocks.h"
#include "daemon/club/owe.h"
#include "daemon/club/scheduler.h"
#include "daemon/core/game_clock.h"
#include "db/downtime.h"
#include "db/timer.h"

/* A parked timer is woken when its wait ends. This is in case it never does, as when IMAP is taken
 * out of the settings. */
enum { PARKED_FOR = HOUR };

static bool look_again(Act *act, GameClock *clock, Time due, bool waiting)
{
    clock->row.parked = waiting && due < act->now + PARKED_FOR;
    db_clock_set(act->db, &clock->row);
    db_timer_set(act->db, CLOCK_TIMER, clock->row.game,
                 clock->row.parked ? act->now + PARKED_FOR : due);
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
static bool remind(Act *act, GameClock *clock, bool extra_day, GError **error)
{
    g_autoptr(Game) game = game_load(act->db, clock->row.game, error);
    if (!game)
        return false;
    g_autoptr(Mail) question = club_open_question(act, game->row.id);
    json_auto_t *data = question ? repeat_question(question, extra_day) : NULL;
    club_owe(act, &(Owed){game->row.seat[clock->seat - 1].member, "reminder", game, game->row.turn,
                          .perishable = true, .data = data,
                          .answers = question && extra_day ? question->answers : NULL});
    clock->row.reminder = 0;
    return look_again(act, clock, clock->deadline + 1, clock->held);
}

static bool time_out(Act *act, const GameClock *clock, GError **error)
{
    g_autoptr(Game) game = game_load(act->db, clock->row.game, error);
    if (!game || !club_event(act, game, STORED_TIMEOUT, clock->seat, NULL, error))
        return false;
    if (!game->row.ending)
        club_owe(act, &(Owed){game->row.seat[clock->seat - 1].member, "timed-out", game,
                              game->row.turn});
    return true;
}

/* A move that was in time may still lie in the mailbox. */
static bool awaits_poll(const Act *act, const GameClock *clock)
{
    return act->club->settings->mail.imap && db_moment(act->db, MOMENT_POLL) <= clock->deadline;
}

static bool fire(Act *act, Id id, GError **error)
{
    g_auto(GameRow) game = {0};
    g_auto(GameClock) clock = {0};
    if (!db_game(act->db, id, &game) || !game_clock_read(act->db, &game, act->now, &clock)) {
        club_clock_end(act, id);
        return true;
    }
    if (game.seat[clock.seat - 1].bot) /* it never runs out; the next turn sets the timer again */
        return true;
    if (act->now > clock.deadline && awaits_poll(act, &clock))
        return look_again(act, &clock, act->now, true);
    if (act->now > clock.deadline)
        return club_clock_grace(act, &clock) ? remind(act, &clock, true, error)
                                             : time_out(act, &clock, error);
    Time due =
        clock.row.reminder ? game_clock_when_left(&clock, clock.row.reminder) : clock.deadline + 1;
    return due > act->now ? look_again(act, &clock, due, clock.held)
                          : remind(act, &clock, false, error);
}

const Timer timer_clock = {fire};
