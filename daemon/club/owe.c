#include "daemon/club/owe.h"

#include "daemon/club/shares.h"
#include "daemon/core/member.h"
#include "daemon/core/secret.h"
#include "db/game_list.h"
#include "db/mail.h"
#include "db/mail_habit.h"
#include "db/timer.h"

enum { DIGEST_HOUR = 7 };

static Time next_digest(Act *act, Id id)
{
    g_autoptr(Member) member = db_member(act->db, id);
    GTimeZone *zone = member_locale(act->club, member).zone;
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(act->now);
    g_autoptr(GDateTime) now = zone ? g_date_time_to_timezone(utc, zone) : g_date_time_ref(utc);
    g_autoptr(GDateTime) day = g_date_time_add_days(now, g_date_time_get_hour(now) >= DIGEST_HOUR);
    g_autoptr(GDateTime) then = g_date_time_new(
        g_date_time_get_timezone(day), g_date_time_get_year(day), g_date_time_get_month(day),
        g_date_time_get_day_of_month(day), DIGEST_HOUR, 0, 0);
    return g_date_time_to_unix(then);
}

static Urgency urgency_of(const Owed *owed)
{
    if (owed->address || g_str_equal(owed->kind, "sign-in"))
        return URGENCY_ALWAYS;
    return owed->answers ? URGENCY_ANSWER : URGENCY_NONE;
}

static MailState first_state(Db *db, const Owed *owed)
{
    if (owed->address)
        return MAIL_OWED;
    MailHabits habits = db_mail_habits(db, owed->member);
    Urgency urgency = urgency_of(owed);
    if (!habits.reachable || (habits.pause && urgency != URGENCY_ALWAYS))
        return MAIL_DROPPED;
    if (urgency != URGENCY_NONE || owed->important || habits.habit == HABIT_TURN)
        return MAIL_OWED;
    if (habits.habit == HABIT_NONE)
        return MAIL_DROPPED;
    /* A reminder would be too late tomorrow. */
    return owed->game && !g_str_equal(owed->kind, "reminder") ? MAIL_HELD : MAIL_OWED;
}

static Id queue(Act *act, const Owed *owed, MailState state)
{
    if (state == MAIL_HELD)
        db_timer_set(act->db, "digest", owed->member, next_digest(act, owed->member));
    g_autofree char *token = secret_reply_token();
    g_autofree char *link_secret = owed->link_secret ? g_strdup(owed->link_secret) : secret_new();
    g_autofree char *link_hash = secret_hash(link_secret);
    return db_mail_add(act->db, &(Mail){.member = owed->member,
                                        .token = token,
                                        .link_secret = link_secret,
                                        .link_hash = link_hash,
                                        .kind = (char *)owed->kind,
                                        .address = (char *)owed->address,
                                        .game = owed->game ? owed->game->row.id : 0,
                                        .invitation = owed->invitation,
                                        .turn = owed->turn,
                                        .events = owed->game ? (int)owed->game->events->len : 0,
                                        .perishable = owed->perishable,
                                        .urgency = urgency_of(owed),
                                        .data = (json_t *)owed->data,
                                        .answers = (json_t *)owed->answers,
                                        .state = state,
                                        .created = act->now});
}

Id club_owe(Act *act, const Owed *owed)
{
    MailState state = first_state(act->db, owed);
    if (state == MAIL_DROPPED)
        return 0;
    Charge charge = share_charge_for(act, owed);
    if (state == MAIL_HELD && charge.share == SHARE_OWN_TURNS) /* a digest has each turn once */
        charge.share = SHARE_NONE;
    if (!share_admit(act, owed, charge))
        return 0;
    Id id = queue(act, owed, state);
    if (charge.share)
        db_share_charge(act->db, id, charge.member, charge.share);
    return id;
}

static Id owe_turn(Act *act, const Game *game, bool again, const json_t *data,
                   const json_t *answers)
{
    const GameRow *row = &game->row;
    db_timer_set(act->db, TURN_MAIL_TIMER, row->id, 0); /* this one replaces any that waits */
    return club_owe(act,
                    &(Owed){row->seat[row->on_turn - 1].member, "turn", game, row->turn,
                            .perishable = true, .data = data, .answers = answers, .again = again});
}

void club_owe_turn(Act *act, const Game *game)
{
    owe_turn(act, game, false, NULL, NULL);
}

void club_owe_turn_again(Act *act, const Game *game)
{
    owe_turn(act, game, true, NULL, NULL);
}

void club_owe_players(Act *act, const Game *game, int except, const char *kind, const json_t *data)
{
    for (int seat = 1; seat <= game->row.seats; seat++)
        if (seat != except)
            club_owe(act, &(Owed){game->row.seat[seat - 1].member, kind, game, game->row.turn,
                                  .data = data});
}

static bool waits_for(const json_t *summary, Id member)
{
    size_t on_turn = (size_t)field_int(summary, "on_turn");
    return field_int(json_array_get(json_object_get(summary, "seats"), on_turn - 1), "member") ==
           member;
}

int club_owe_turns(Act *act, Id member, const json_t *data, const json_t *answers)
{
    int count = 0;
    json_auto_t *running = db_games_running(act->db, member);
    EACH_ITEM(summary, running) {
        g_autoptr(Game) game =
            waits_for(summary, member) ? game_load(act->db, field_int(summary, "id"), NULL) : NULL;
        count += game && owe_turn(act, game, true, data, answers);
    }
    return count;
}
