#include "daemon/club/clocks.h"

#include "daemon/club/owe.h"
#include "daemon/core/club_rules.h"
#include "daemon/core/game_clock.h"
#include "db/timer.h"

static void start_turn(Act *act, ClockRow *row, int seat)
{
    gint64 time = row->time[seat - 1];
    row->since = act->now;
    row->reminder = clock_reminder_lead(time, club_rule(act->db, RULE_REMINDER_PART),
                                        (gint64)club_rule(act->db, RULE_REMINDER_HOURS) * HOUR);
    row->givers = 0;
    row->parked = false;
    row->question = 0;
    row->grace = 0;
    db_clock_set(act->db, row);
    db_timer_set_by(act->db, CLOCK_TIMER, row->game, act->now + time - row->reminder);
}

void club_clock_switch(Act *act, const GameRow *game, int seat)
{
    Clock limit = {0};
    if (!clock_parse(game->clock, &limit, NULL) || limit.kind == CLOCK_NONE)
        return;
    g_auto(GameClock) clock = {0};
    if (game_clock_read(act->db, game, act->now, &clock)) {
        gint64 left = game_clock_left(&clock, clock.seat, act->arrived);
        clock.row.time[clock.seat - 1] = clock_after_move(&limit, MAX(left - clock.row.grace, 0));
    } else {
        clock.row.game = game->id;
        for (int i = 0; i < game->seats; i++)
            clock.row.time[i] = limit.start;
    }
    start_turn(act, &clock.row, seat);
}

void club_clock_end(Act *act, Id game)
{
    db_clock_remove(act->db, game);
    db_timer_set(act->db, CLOCK_TIMER, game, 0);
}

static bool grace_is_due(const ClockRow *row)
{
    return row->question && !row->grace;
}

/* The hours that the timer was late are added too, so that the reminder comes a day ahead. */
bool club_clock_grace(const Act *act, GameClock *clock)
{
    if (!grace_is_due(&clock->row))
        return false;
    clock->row.grace = DAY + (act->now - clock->deadline) / HOUR * HOUR;
    clock->row.time[clock->seat - 1] += clock->row.grace;
    clock->deadline = game_clock_when_left(clock, 0);
    return true;
}

void club_set_question(Act *act, const GameRow *game, Id mail)
{
    g_auto(GameClock) clock = {0};
    if (!game_clock_read(act->db, game, act->now, &clock))
        return;
    if (act->arrived > clock.deadline && !grace_is_due(&clock.row))
        return;
    if (act->arrived > clock.deadline && !mail) /* it was still open at the deadline */
        club_clock_grace(act, &clock);
    clock.row.question = mail;
    db_clock_set(act->db, &clock.row);
}

Mail *club_open_question(Act *act, Id game)
{
    ClockRow row = {0};
    return db_clock(act->db, game, &row) ? db_mail(act->db, row.question) : NULL;
}

bool club_check_in_time(Act *act, const GameRow *game, int seat, GError **error)
{
    ClockRow row = {0};
    if (seat != game->on_turn || game->seat[seat - 1].bot || !db_clock(act->db, game->id, &row) ||
        grace_is_due(&row) ||
        act->arrived <= row.since + row.time[seat - 1]) /* stops can only make it later */
        return true;
    g_auto(GameClock) clock = {0};
    if (!game_clock_read(act->db, game, act->now, &clock) || act->arrived <= clock.deadline)
        return true;
    return refuse(error, REFUSED_TOO_LATE, "clock.too_late", "{s:o}", "deadline",
                  phrase_time(clock.deadline));
}

bool club_clock_add(Act *act, const Game *game, int seat, gint64 seconds)
{
    ClockRow row = {0};
    if (game->row.ending || !db_clock(act->db, game->row.id, &row))
        return false;
    row.time[seat - 1] += seconds;
    db_clock_set(act->db, &row);
    if (seat != game->row.on_turn)
        return true;
    db_timer_set(act->db, CLOCK_TIMER, row.game, act->now);
    json_auto_t *data = json_pack("{s:o}", "added", clock_span_phrase(seconds));
    club_owe(act, &(Owed){game->row.seat[seat - 1].member, "more-time", game, game->row.turn,
                          .perishable = true, .data = data});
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

bool club_give_time(Act *act, const Game *game, int turn, GError **error)
{
    int seat = game_seat_of(game, act->member);
    if (!check_giver(&game->row, seat, turn, error))
        return false;
    ClockRow row = {0};
    if (!db_clock(act->db, game->row.id, &row))
        return refuse(error, REFUSED_BY_RULES, "clock.not_running", NULL);
    if (row.givers & 1U << seat)
        return refuse(error, REFUSED_BY_RULES, "clock.gift_given", NULL);
    row.givers |= 1U << seat;
    db_clock_set(act->db, &row);
    return club_clock_add(act, game, game->row.on_turn,
                          (gint64)club_rule(act->db, RULE_GIFT_DAYS) * DAY);
}
