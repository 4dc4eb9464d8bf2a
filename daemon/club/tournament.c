#include "daemon/club/tournament.h"

#include "daemon/base/input.h"
#include "daemon/club/game.h"
#include "daemon/club/notify.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/day.h"
#include "daemon/model/head_to_head.h"
#include "daemon/model/plan.h"
#include "daemon/model/rating.h"
#include "daemon/model/tournament.h"
#include "db/journal.h"
#include "db/member.h"
#include "db/timer.h"
#include "db/tournament.h"
#include "engine/contest/round_robin.h"

/* Takes over `more`. */
static void owe(WriteTx *tx, Id member, const char *kind, const json_t *tournament, json_t *more)
{
    const GameKind *game = game_kind_find(field_text(tournament, "kind"), NULL);
    json_auto_t *data =
        json_pack("{s:O, s:s, s:o?}", "id", json_object_get(tournament, "id"), "tournament",
                  field_text(tournament, "name"), "title", game ? game_kind_title(game) : NULL);
    json_object_update_new(data, more);
    club_notify(tx, &(Notification){member, kind, .data = data});
}

static void tournament_mail_open(WriteTx *tx, const json_t *tournament)
{
    json_auto_t *members = db_members(tx->db);
    EACH_ITEM(member, members)
        if (field_int(member, "id") != tx->member)
            owe(tx, field_int(member, "id"), "tournament-open", tournament,
                json_pack("{s:O}", "starts", json_object_get(tournament, "starts")));
}

static void tournament_mail_start(WriteTx *tx, const json_t *tournament, int pool,
                                  const json_t *members)
{
    gint64 groups = field_int(tournament, "groups");
    int opponents = (int)json_array_size(members) - 1;
    if (opponents < 1)
        return;
    EACH_ITEM(member, members)
        owe(tx, json_integer_value(member), "tournament-start", tournament,
            json_pack("{s:i, s:b, s:i}", "group", groups > 1 && pool <= groups ? pool : 0, "final",
                      pool > groups, "games",
                      opponents * (field_flag(tournament, "twice") ? 2 : 1)));
}

static void tournament_mail_end(WriteTx *tx, const json_t *tournament, bool corrected)
{
    json_auto_t *told = json_array();
    const json_t *winners = json_object_get(tournament, "winner_names");
    gint64 groups = field_int(tournament, "groups");
    /* The final comes first, so that each hears of the last pool that they played in. */
    for (int number = (int)field_int(tournament, "pools"); number > 0; number--) {
        json_auto_t *pool = group_load(tx->db, tournament, number);
        EACH_ITEM(player, json_object_get(pool, "players")) {
            Id member = field_int(player, "member");
            if (field_flag(player, "withdrawn") || row_of_member(told, member))
                continue;
            json_array_append(told, player);
            owe(tx, member, "tournament-end", tournament,
                json_pack("{s:O, s:b, s:b, s:b, s:O, s:O}", "winners", winners, "shared",
                          json_array_size(winners) > 1, "corrected", corrected, "in_group",
                          groups > 1 && number <= groups, "place", json_object_get(player, "place"),
                          "points", json_object_get(player, "points")));
        }
    }
}

static void tournament_mail_cancelled(WriteTx *tx, const json_t *tournament)
{
    const json_t *entrants = json_object_get(tournament, "entrants");
    json_auto_t *why = json_pack("{s:b}", "too_few", !tx->member);
    EACH_ITEM(entrant, entrants)
        if (!field_flag(entrant, "withdrawn"))
            owe(tx, field_int(entrant, "member"), "tournament-off", tournament, json_incref(why));
    Id organiser = field_int(tournament, "organiser");
    if (!tx->member && organiser && !row_of_member(entrants, organiser))
        owe(tx, organiser, "tournament-off", tournament, json_incref(why));
}

static json_t *tournament_find(WriteTx *tx, Id id, GError **error)
{
    json_t *tournament = db_tournament(tx->db, id);
    if (!tournament)
        refuse(error, REFUSED_NOT_FOUND, "tournament.not_found", NULL);
    return tournament;
}

static void tournament_log(WriteTx *tx, const json_t *tournament, const char *deed, Id member)
{
    json_auto_t *told = phrase(deed, "{s:s}", "tournament", field_text(tournament, "name"));
    db_journal_add(tx->db, tx->member, told, 0, member, "", tx->now);
}

static Id member_numbered(const json_t *members, int number)
{
    return json_integer_value(json_array_get(members, (size_t)number - 1));
}

/* `members` is a list of ids, in the order of their Berger numbers. */
static bool start_pool(WriteTx *tx, const json_t *tournament, int pool, const json_t *members,
                       GError **error)
{
    GamePlan plan = planned_from(tournament);
    plan.seats = 2;
    plan.contest = CONTEST_TOURNAMENT;
    plan.contest_id = field_int(tournament, "id");
    int players = (int)json_array_size(members);
    for (int number = 1; number <= players; number++)
        db_group_player_add(tx->db, plan.contest_id, pool, number,
                            member_numbered(members, number));
    tournament_mail_start(tx, tournament, pool, members);

    g_autoptr(GArray) pairings = round_robin_pairings(players, field_flag(tournament, "twice"));
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        plan.members[0] = member_numbered(members, pairing->first);
        plan.members[1] = member_numbered(members, pairing->second);
        Id game = club_start(tx, &plan, error);
        if (!game)
            return false;
        db_group_game_add(tx->db, plan.contest_id, pool, pairing->round, game);
    }
    return true;
}

typedef struct {
    Id member;
    double rating;
} Seeded;

static int strongest_first(const void *a, const void *b)
{
    double first = ((const Seeded *)a)->rating, second = ((const Seeded *)b)->rating;
    return (first < second) - (first > second);
}

/* A list of members for each group. A single group, and equals, keep the order of signing up. */
static json_t *deal_groups(WriteTx *tx, const json_t *tournament, int groups)
{
    RatingRules rules = rating_rules(tx->db);
    g_autoptr(GArray) field = g_array_new(false, false, sizeof(Seeded));
    EACH_ITEM(entrant, json_object_get(tournament, "entrants")) {
        Seeded seeded = {field_int(entrant, "member")};
        seeded.rating =
            rating_now(tx->db, &rules, field_text(tournament, "kind"), seeded.member, tx->now)
                .rating;
        g_array_append_val(field, seeded);
    }
    if (groups > 1)
        g_array_sort(field, strongest_first);
    json_t *dealt = json_array();
    for (int i = 0; i < groups; i++)
        json_array_append_new(dealt, json_array());
    for (guint i = 0; i < field->len; i++)
        json_array_append_new(
            json_array_get(dealt, (size_t)round_robin_group_of((int)i + 1, groups) - 1),
            json_integer(g_array_index(field, Seeded, i).member));
    return dealt;
}

static bool start_groups(WriteTx *tx, json_t *tournament, int players, GError **error)
{
    int groups = round_robin_groups(players, club_rule(tx->db, RULE_GROUP_SIZE));
    db_tournament_start(tx->db, field_int(tournament, "id"), groups, tx->now);
    json_object_set_new(tournament, "groups", json_integer(groups));
    json_auto_t *dealt = deal_groups(tx, tournament, groups);
    for (int group = 1; group <= groups; group++)
        if (!start_pool(tx, tournament, group, json_array_get(dealt, (size_t)group - 1), error))
            return false;
    return true;
}

bool club_tournament_start(WriteTx *tx, Id id, GError **error)
{
    json_auto_t *tournament =
        write_needs_organiser(tx, error) ? tournament_find(tx, id, error) : NULL;
    if (!tournament)
        return false;
    if (!tournament_is(tournament, "signup"))
        return tournament_is(tournament, "playing") ||
               refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    int players = (int)json_array_size(json_object_get(tournament, "entrants"));
    if (players < 2)
        return refuse(error, REFUSED_BY_RULES, "tournament.too_few", NULL);
    db_timer_set(tx->db, "tournament", id, 0);
    if (tx->member)
        tournament_log(tx, tournament, "tournament.deed.started", 0);
    return start_groups(tx, tournament, players, error) && club_tournament_go_on(tx, id, error);
}

/* Adds those who share a pool's best place. Whoever has withdrawn can't go on to a final. */
static void add_best(json_t *members, Db *db, const json_t *tournament, int number, bool to_go_on)
{
    json_auto_t *pool = group_load(db, tournament, number);
    gint64 best = 0;
    EACH_ITEM(player, json_object_get(pool, "players")) {
        if (field_flag(player, to_go_on ? "withdrawn" : "struck"))
            continue;
        best = best ? best : field_int(player, "place");
        if (field_int(player, "place") == best)
            json_array_append(members, json_object_get(player, "member"));
    }
}

static bool start_final(WriteTx *tx, const json_t *tournament, GError **error)
{
    int groups = (int)field_int(tournament, "groups");
    json_auto_t *finalists = json_array();
    for (int group = 1; group <= groups; group++)
        add_best(finalists, tx->db, tournament, group, true);
    db_tournament_start_final(tx->db, field_int(tournament, "id"));
    return start_pool(tx, tournament, groups + 1, finalists, error);
}

static void finish(WriteTx *tx, const json_t *tournament)
{
    json_auto_t *winners = json_array();
    add_best(winners, tx->db, tournament, (int)field_int(tournament, "pools"), false);
    bool again = tournament_is(tournament, "finished");
    if (again && json_equal(winners, json_object_get(tournament, "winners")))
        return;
    Id id = field_int(tournament, "id");
    db_tournament_finish(tx->db, id, winners, tx->now);
    json_auto_t *finished = db_tournament(tx->db, id);
    tournament_mail_end(tx, finished, again);
}

static bool is_being_played(Db *db, Id id)
{
    json_auto_t *running = db_tournament_games_running(db, id, 1);
    return json_array_size(running) > 0;
}

bool club_tournament_go_on(WriteTx *tx, Id id, GError **error)
{
    /* A final that has fewer than two players is over at once. */
    while (!is_being_played(tx->db, id)) {
        json_auto_t *tournament = db_tournament(tx->db, id);
        if (!tournament || tournament_is(tournament, "cancelled"))
            break;
        gint64 groups = field_int(tournament, "groups");
        if (groups == 1 || field_int(tournament, "pools") > groups) {
            finish(tx, tournament);
            break;
        }
        if (!start_final(tx, tournament, error))
            return false;
    }
    return true;
}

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
