#include "daemon/club/tournaments.h"

#include "daemon/club/advance.h"
#include "daemon/club/finish.h"
#include "daemon/club/planned.h"
#include "daemon/club/tournament_mail.h"
#include "daemon/club/tournament_play.h"
#include "daemon/core/day.h"
#include "daemon/core/duel.h"
#include "daemon/core/input.h"
#include "daemon/core/pool.h"
#include "db/timer.h"
#include "db/tournament.h"
#include "engine/contest/round_robin.h"

enum { STARTING_HOUR = 9 };

static bool check_plan(const TournamentPlan *wanted, const char *name, GError **error)
{
    if (!*name || g_utf8_strlen(name, -1) > LONGEST_TOURNAMENT_NAME)
        return refuse(error, REFUSED_BY_RULES, "tournament.name", "{s:i}", "most",
                      LONGEST_TOURNAMENT_NAME);
    GamePlan plan = wanted->plan;
    plan.seats = 2;
    plan.contest = CONTEST_TOURNAMENT;
    return planned_check(&plan, error);
}

static bool read_start(Act *act, const char *day, Time *starts, GError **error)
{
    if (!day)
        return true;
    *starts = day_read(act->club, act->db, act->member, day, STARTING_HOUR, error);
    return *starts &&
           (*starts > act->now || refuse(error, REFUSED_BY_RULES, "tournament.start_passed", NULL));
}

Id club_tournament_create(Act *act, const TournamentPlan *wanted, GError **error)
{
    g_autofree char *name = input_line(wanted->name);
    Time starts = 0;
    if (!act_needs_organiser(act, error) || !check_plan(wanted, name, error) ||
        !read_start(act, wanted->starts, &starts, error))
        return 0;
    json_auto_t *options = planned_options(&wanted->plan);
    g_autofree char *clock = planned_clock(act->db, &wanted->plan);
    Id id = db_tournament_add(act->db, &(TournamentRow){name, wanted->plan.kind, clock, options,
                                                        wanted->twice, act->member, starts});
    json_auto_t *tournament = tournament_find(act, id, error);
    if (!tournament)
        return 0;
    db_timer_set(act->db, "tournament", id, starts);
    tournament_log(act, tournament, "tournament.deed.created", 0);
    if (wanted->announce)
        tournament_mail_open(act, tournament);
    return id;
}

static json_t *find_for(Act *act, Id id, Id member, GError **error)
{
    bool may = member == act->member || act_needs_organiser(act, error);
    return may ? tournament_find(act, id, error) : NULL;
}

bool club_tournament_enter(Act *act, Id id, Id member, GError **error)
{
    json_auto_t *tournament = find_for(act, id, member, error);
    if (!tournament || !planned_check_members(act->db, &member, 1, error))
        return false;
    if (!tournament_is(tournament, "signup"))
        return refuse(error, REFUSED_TOO_LATE, "tournament.signup_closed", NULL);
    const json_t *entrants = json_object_get(tournament, "entrants");
    if (json_array_size(entrants) >= MOST_ENTRANTS && !row_of_member(entrants, member))
        return refuse(error, REFUSED_BY_RULES, "tournament.full", "{s:i}", "most", MOST_ENTRANTS);
    db_entrant_add(act->db, id, member);
    return true;
}

/* It is lost by `loser`, or void if that is 0. */
static bool end_game(Act *act, Id id, Id loser, GError **error)
{
    if (!loser)
        club_set_damage_aside(act, id);
    g_autoptr(Game) game = game_load(act->db, id, error);
    if (!game)
        return false;
    return loser ? club_event(act, game, STORED_RESIGN, game_seat_of(game, loser), NULL, error)
                 : club_finish_as(act, game, &(Verdict){ENDING_VOID}, NULL, error);
}

static bool leave_pool(Act *act, Id id, int pool, Id member, GError **error)
{
    json_auto_t *games = db_pool_games(act->db, id, pool), *running = json_array();
    int finished = 0;
    EACH_ITEM(game, games) {
        if (field_int(game, "first") != member && field_int(game, "second") != member)
            continue;
        finished += duel_counts(game);
        if (!field_text(game, "ending"))
            json_array_append(running, game);
    }
    bool struck = round_robin_strikes(finished, finished + (int)json_array_size(running));
    if (struck)
        db_pool_player_strike(act->db, id, pool, member);
    EACH_ITEM(game, running)
        if (!end_game(act, field_int(game, "id"), struck ? 0 : member, error))
            return false;
    return true;
}

bool club_tournament_withdraw(Act *act, Id id, Id member, GError **error)
{
    json_auto_t *tournament = find_for(act, id, member, error);
    if (!tournament)
        return false;
    const json_t *entrant = row_of_member(json_object_get(tournament, "entrants"), member);
    if (!entrant || field_flag(entrant, "withdrawn"))
        return true;
    if (field_int(tournament, "ended"))
        return refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    if (member != act->member)
        tournament_log(act, tournament, "tournament.deed.withdrew", member);
    if (tournament_is(tournament, "signup"))
        db_entrant_remove(act->db, id, member);
    else
        db_entrant_withdraw(act->db, id, member);
    for (int pool = 1; pool <= field_int(tournament, "pools"); pool++)
        if (!leave_pool(act, id, pool, member, error))
            return false;
    return true;
}

bool club_tournament_cancel(Act *act, Id id, GError **error)
{
    json_auto_t *tournament =
        act_needs_organiser(act, error) ? tournament_find(act, id, error) : NULL;
    if (!tournament)
        return false;
    if (field_int(tournament, "ended"))
        return tournament_is(tournament, "cancelled") ||
               refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    db_tournament_cancel(act->db, id, act->now);
    db_timer_set(act->db, "tournament", id, 0);
    tournament_log(act, tournament, "tournament.deed.cancelled", 0);
    tournament_mail_cancelled(act, tournament);
    json_auto_t *running = db_tournament_games_running(act->db, id, G_MAXINT);
    EACH_ITEM(game, running)
        if (!end_game(act, field_int(game, "id"), 0, error))
            return false;
    return true;
}
