#include "daemon/club/tournaments.h"

#include "daemon/base/input.h"
#include "daemon/club/advance.h"
#include "daemon/club/finish.h"
#include "daemon/club/planned.h"
#include "daemon/club/tournament_mail.h"
#include "daemon/club/tournament_play.h"
#include "daemon/model/day.h"
#include "daemon/model/head_to_head.h"
#include "daemon/model/tournament.h"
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

static bool read_start(WriteTx *tx, const char *day, Time *starts, GError **error)
{
    if (!day)
        return true;
    *starts = day_read(tx->club, tx->db, tx->member, day, STARTING_HOUR, error);
    return *starts &&
           (*starts > tx->now || refuse(error, REFUSED_BY_RULES, "tournament.start_passed", NULL));
}

Id club_tournament_create(WriteTx *tx, const TournamentPlan *wanted, GError **error)
{
    g_autofree char *name = input_line(wanted->name);
    Time starts = 0;
    if (!write_needs_organiser(tx, error) || !check_plan(wanted, name, error) ||
        !read_start(tx, wanted->starts, &starts, error))
        return 0;
    json_auto_t *options = planned_options(&wanted->plan);
    g_autofree char *clock = planned_clock(tx->db, &wanted->plan);
    Id id = db_tournament_add(tx->db, &(TournamentRow){name, wanted->plan.kind, clock, options,
                                                       wanted->twice, tx->member, starts});
    json_auto_t *tournament = tournament_find(tx, id, error);
    if (!tournament)
        return 0;
    db_timer_set(tx->db, "tournament", id, starts);
    tournament_log(tx, tournament, "tournament.deed.created", 0);
    if (wanted->announce)
        tournament_mail_open(tx, tournament);
    return id;
}

static json_t *find_for(WriteTx *tx, Id id, Id member, GError **error)
{
    bool may = member == tx->member || write_needs_organiser(tx, error);
    return may ? tournament_find(tx, id, error) : NULL;
}

bool club_tournament_enter(WriteTx *tx, Id id, Id member, GError **error)
{
    json_auto_t *tournament = find_for(tx, id, member, error);
    if (!tournament || !planned_check_members(tx->db, &member, 1, error))
        return false;
    if (!tournament_is(tournament, "signup"))
        return refuse(error, REFUSED_TOO_LATE, "tournament.signup_closed", NULL);
    const json_t *entrants = json_object_get(tournament, "entrants");
    if (json_array_size(entrants) >= MOST_ENTRANTS && !row_of_member(entrants, member))
        return refuse(error, REFUSED_BY_RULES, "tournament.full", "{s:i}", "most", MOST_ENTRANTS);
    db_entrant_add(tx->db, id, member);
    return true;
}

/* It is lost by `loser`, or void if that is 0. */
static bool end_game(WriteTx *tx, Id id, Id loser, GError **error)
{
    if (!loser)
        club_set_damage_aside(tx, id);
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (!game)
        return false;
    return loser ? club_event(tx, game, STORED_RESIGN, game_seat_of(game, loser), NULL, error)
                 : club_finish_as(tx, game, &(Verdict){ENDING_VOID}, NULL, error);
}

static bool leave_pool(WriteTx *tx, Id id, int pool, Id member, GError **error)
{
    json_auto_t *games = db_group_games(tx->db, id, pool), *running = json_array();
    int finished = 0;
    EACH_ITEM(game, games) {
        if (field_int(game, "first") != member && field_int(game, "second") != member)
            continue;
        finished += head_to_head_counts(game);
        if (!field_text(game, "ending"))
            json_array_append(running, game);
    }
    bool struck = round_robin_strikes(finished, finished + (int)json_array_size(running));
    if (struck)
        db_group_player_strike(tx->db, id, pool, member);
    EACH_ITEM(game, running)
        if (!end_game(tx, field_int(game, "id"), struck ? 0 : member, error))
            return false;
    return true;
}

bool club_tournament_withdraw(WriteTx *tx, Id id, Id member, GError **error)
{
    json_auto_t *tournament = find_for(tx, id, member, error);
    if (!tournament)
        return false;
    const json_t *entrant = row_of_member(json_object_get(tournament, "entrants"), member);
    if (!entrant || field_flag(entrant, "withdrawn"))
        return true;
    if (field_int(tournament, "ended"))
        return refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    if (member != tx->member)
        tournament_log(tx, tournament, "tournament.deed.withdrew", member);
    if (tournament_is(tournament, "signup"))
        db_entrant_remove(tx->db, id, member);
    else
        db_entrant_withdraw(tx->db, id, member);
    for (int pool = 1; pool <= field_int(tournament, "pools"); pool++)
        if (!leave_pool(tx, id, pool, member, error))
            return false;
    return true;
}

bool club_tournament_cancel(WriteTx *tx, Id id, GError **error)
{
    json_auto_t *tournament =
        write_needs_organiser(tx, error) ? tournament_find(tx, id, error) : NULL;
    if (!tournament)
        return false;
    if (field_int(tournament, "ended"))
        return tournament_is(tournament, "cancelled") ||
               refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    db_tournament_cancel(tx->db, id, tx->now);
    db_timer_set(tx->db, "tournament", id, 0);
    tournament_log(tx, tournament, "tournament.deed.cancelled", 0);
    tournament_mail_cancelled(tx, tournament);
    json_auto_t *running = db_tournament_games_running(tx->db, id, G_MAXINT);
    EACH_ITEM(game, running)
        if (!end_game(tx, field_int(game, "id"), 0, error))
            return false;
    return true;
}

bool club_tournament_timer(WriteTx *tx, Id tournament, GError **error)
{
    if (club_tournament_start(tx, tournament, error))
        return true;
    if (!refusal_is(*error, "tournament.too_few"))
        return false;
    g_clear_error(error);
    return club_tournament_cancel(tx, tournament, error);
}
