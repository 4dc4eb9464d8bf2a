#include "daemon/club/tournament_play.h"

#include "daemon/club/planned.h"
#include "daemon/club/tournament_mail.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/rating.h"
#include "daemon/model/tournament.h"
#include "db/journal.h"
#include "db/timer.h"
#include "db/tournament.h"
#include "engine/contest/round_robin.h"

json_t *tournament_find(WriteTx *tx, Id id, GError **error)
{
    json_t *tournament = db_tournament(tx->db, id);
    if (!tournament)
        refuse(error, REFUSED_NOT_FOUND, "tournament.not_found", NULL);
    return tournament;
}

void tournament_log(WriteTx *tx, const json_t *tournament, const char *deed, Id member)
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
