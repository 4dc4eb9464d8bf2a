#include "daemon/club/clock.h"

#include "daemon/club/desk.h"
#include "daemon/club/game.h"
#include "daemon/club/notify.h"
#include "daemon/model/club_rules.h"
#include "db/clock.h"
#include "db/downtime.h"
#include "db/game.h"
#include "db/timer.h"
#include "engine/contest/clock.h"

static void start_turn(WriteTx *tx, ClockRow *row, int seat)
{
    gint64 time = row->time[seat - 1];
    row->since = tx->now;
    row->reminder = clock_reminder_lead(time, club_rule(tx->db, RULE_REMINDER_PART),
                                        (gint64)club_rule(tx->db, RULE_REMINDER_HOURS) * HOUR);
    row->givers = 0;
    row->parked = false;
    row->question = 0;
    row->grace = 0;
    db_clock_set(tx->db, row);
    db_timer_set_by(tx->db, CLOCK_TIMER, row->game, tx->now + time - row->reminder);
}

void club_clock_switch(WriteTx *tx, const GameRow *game, int seat)
{
    Clock limit = {0};
    if (!clock_parse(game->clock, &limit, NULL) || limit.kind == CLOCK_NONE)
        return;
    g_auto(GameClock) clock = {0};
    if (game_clock_read(tx->db, game, tx->now, &clock)) {
        gint64 left = game_clock_left(&clock, clock.seat, tx->arrived);
        clock.row.time[clock.seat - 1] = clock_after_move(&limit, MAX(left - clock.row.grace, 0));
    } else {
        clock.row.game = game->id;
        for (int i = 0; i < game->seats; i++)
            clock.row.time[i] = limit.start;
    }
    start_turn(tx, &clock.row, seat);
}

void club_clock_end(WriteTx *tx, Id game)
{
    db_clock_remove(tx->db, game);
    db_timer_set(tx->db, CLOCK_TIMER, game, 0);
}

static bool grace_is_due(const ClockRow *row)
{
    return row->question && !row->grace;
}

/* The hours that the timer was late are added too, so that the reminder comes a day ahead. */
/* For a deadline that has passed: adds a day to `clock` if a question is open and this turn has not
 * had one. The caller stores its row. */
static bool add_grace(const WriteTx *tx, GameClock *clock)
{
    if (!grace_is_due(&clock->row))
        return false;
    clock->row.grace = DAY + (tx->now - clock->deadline) / HOUR * HOUR;
    clock->row.time[clock->seat - 1] += clock->row.grace;
    clock->deadline = game_clock_when_left(clock, 0);
    return true;
}

void club_set_question(WriteTx *tx, const GameRow *game, Id mail)
{
    g_auto(GameClock) clock = {0};
    if (!game_clock_read(tx->db, game, tx->now, &clock))
        return;
    if (tx->arrived > clock.deadline && !grace_is_due(&clock.row))
        return;
    if (tx->arrived > clock.deadline && !mail) /* it was still open at the deadline */
        add_grace(tx, &clock);
    clock.row.question = mail;
    db_clock_set(tx->db, &clock.row);
}

Mail *club_open_question(WriteTx *tx, Id game)
{
    ClockRow row = {0};
    return db_clock(tx->db, game, &row) ? db_mail(tx->db, row.question) : NULL;
}

bool club_check_in_time(WriteTx *tx, const GameRow *game, int seat, GError **error)
{
    ClockRow row = {0};
    if (seat != game->on_turn || game->seat[seat - 1].bot || !db_clock(tx->db, game->id, &row) ||
        grace_is_due(&row) ||
        tx->arrived <= row.since + row.time[seat - 1]) /* stops can only make it later */
        return true;
    g_auto(GameClock) clock = {0};
    if (!game_clock_read(tx->db, game, tx->now, &clock) || tx->arrived <= clock.deadline)
        return true;
    return refuse(error, REFUSED_TOO_LATE, "clock.too_late", "{s:o}", "deadline",
                  phrase_time(clock.deadline));
}

/* Adds to a seat's present or next turn, and tells its player if they are on turn. False if the
 * game has no running clock. The caller has settled that the actor may. */
static bool club_clock_add(WriteTx *tx, const Game *game, int seat, gint64 seconds)
{
    ClockRow row = {0};
    if (game->row.ending || !db_clock(tx->db, game->row.id, &row))
        return false;
    row.time[seat - 1] += seconds;
    db_clock_set(tx->db, &row);
    if (seat != game->row.on_turn)
        return true;
    db_timer_set(tx->db, CLOCK_TIMER, row.game, tx->now);
    json_auto_t *data = json_pack("{s:o}", "added", clock_span_phrase(seconds));
    club_notify(tx, &(Notification){game->row.seat[seat - 1].member, "more-time", game,
                                    game->row.turn, .expires = true, .data = data});
    return true;
}

static bool check_giver(const GameRow *game, int seat, int turn, GError **error)
{
    if (!seat)
        return refuse(error, REFUSED_FORBIDDEN, "game.not_a_player", NULL);
    if (game->ending)
        return refuse(error, REFUSED_TOO_LATE, "game.over", NULL);
    if (game->seat[seat - 1].gone)
        return refuse(error, REFUSED_TOO_LATE, "game.left", NULL);
    if (turn != game->turn)
        return refuse(error, REFUSED_TOO_LATE, "clock.gift_other_turn", "{s:i}", "now", game->turn);
    return seat != game->on_turn || refuse(error, REFUSED_BY_RULES, "clock.gift_to_self", NULL);
}

bool club_give_time(WriteTx *tx, const Game *game, int turn, GError **error)
{
    int seat = game_seat_of(game, tx->member);
    if (!check_giver(&game->row, seat, turn, error))
        return false;
    ClockRow row = {0};
    if (!db_clock(tx->db, game->row.id, &row))
        return refuse(error, REFUSED_BY_RULES, "clock.not_running", NULL);
    if (row.givers & 1U << seat)
        return refuse(error, REFUSED_BY_RULES, "clock.gift_given", NULL);
    row.givers |= 1U << seat;
    db_clock_set(tx->db, &row);
    return club_clock_add(tx, game, game->row.on_turn,
                          (gint64)club_rule(tx->db, RULE_GIFT_DAYS) * DAY);
}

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
    static const char *const KEPT[] = {"move", "choices", "held"};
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
                                    game->row.turn, .expires = true, .data = data,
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

bool club_clock_timer(WriteTx *tx, Id id, GError **error)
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
        return add_grace(tx, &clock) ? remind(tx, &clock, true, error)
                                     : time_out(tx, &clock, error);
    Time due =
        clock.row.reminder ? game_clock_when_left(&clock, clock.row.reminder) : clock.deadline + 1;
    return due > tx->now ? look_again(tx, &clock, due, clock.held)
                         : remind(tx, &clock, false, error);
}

enum { LONGEST_EXTENSION = 365 * DAY };

/* Returns whose clock it was, or 0. */
static Id extend_game(WriteTx *tx, Id id, Id member, gint64 seconds, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (!game)
        return 0;
    int seat = member ? game_seat_of(game, member) : game->row.on_turn;
    if (member && (!seat || game->row.seat[seat - 1].gone))
        return refuse(error, REFUSED_BY_RULES, "clock.not_their_game", NULL);
    if (!club_clock_add(tx, game, seat, seconds))
        return refuse(error, REFUSED_BY_RULES, "clock.not_running", NULL);
    return game->row.seat[seat - 1].member;
}

static bool extend_all(WriteTx *tx, Id member, gint64 seconds, GError **error)
{
    bool any = false;
    g_autoptr(GArray) games = db_running_game_ids(tx->db, member);
    EACH_OF(Id, game, games)
        any |= extend_game(tx, *game, member, seconds, NULL) != 0;
    return any || refuse(error, REFUSED_BY_RULES, "clock.not_running", NULL);
}

bool club_extend(WriteTx *tx, Id game, Id member, gint64 seconds, const char *reason,
                 GError **error)
{
    g_autofree char *why = organiser_reason(tx, reason, error);
    if (!why)
        return false;
    if (seconds < 1 || seconds > LONGEST_EXTENSION)
        return refuse(error, REFUSED_BY_RULES, "clock.extension", NULL);
    if (!game && !member)
        return refuse(error, REFUSED_BY_RULES, "clock.extend_what", NULL);
    if (game)
        member = extend_game(tx, game, member, seconds, error);
    if (game ? !member : !extend_all(tx, member, seconds, error))
        return false;
    club_journal_game(tx,
                      phrase(game ? "clock.deed_extended" : "clock.deed_extended_all", "{s:o}",
                             "added", clock_span_phrase(seconds)),
                      game, member, why);
    return true;
}

bool club_pause(WriteTx *tx, bool paused, const char *reason, GError **error)
{
    g_autofree char *why = organiser_reason(tx, reason, error);
    if (!why)
        return false;
    if (paused == (db_downtime_since(tx->db, DOWNTIME_PAUSE) != 0))
        return true;
    if (paused) {
        db_downtime_add(tx->db, DOWNTIME_PAUSE, tx->now, STILL_GOING);
    } else {
        db_downtime_end(tx->db, DOWNTIME_PAUSE, tx->now);
        db_clocks_wake_parked(tx->db, tx->now);
    }
    club_journal(tx, phrase(paused ? "clock.deed_paused" : "clock.deed_resumed", NULL), 0, why);
    return true;
}
