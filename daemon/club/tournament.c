#include "daemon/club/tournament.h"

#include "daemon/base/input.h"
#include "daemon/club/decision.h"
#include "daemon/club/game.h"
#include "daemon/club/notify.h"
#include "daemon/club/round.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/day.h"
#include "daemon/model/member.h"
#include "daemon/model/other_game.h"
#include "daemon/model/plan.h"
#include "daemon/model/rating.h"
#include "daemon/model/tournament.h"
#include "db/journal.h"
#include "db/member.h"
#include "db/timer.h"
#include "engine/contest/round_robin.h"

enum { STARTING_HOUR = 9 };

/* The template sees {id, tournament, title} and the members of `more`, which this takes over. */
static void notify(WriteTx *tx, Id member, const char *kind, const Tournament *tournament,
                   json_t *more)
{
    json_auto_t *data =
        json_pack("{s:I, s:s, s:o?}", "id", (json_int_t)tournament->id, "tournament",
                  tournament->name, "title", game_title(tournament->terms.kind));
    json_object_update_new(data, json_pack("{s:s, s:i, s:b}", "format",
                                           tournament_format(tournament)->name, "rounds",
                                           tournament->rounds, "at_tables", tournament->at_tables));
    json_object_update_new(data, more);
    club_notify(tx, &(Notification){member, kind, .data = data});
}

static void notify_open(WriteTx *tx, const Tournament *tournament)
{
    json_auto_t *members = db_members(tx->db);
    EACH_ITEM(member, members)
        if (field_int(member, "id") != tx->member)
            notify(tx, field_int(member, "id"), "tournament-open", tournament,
                   json_pack("{s:I}", "starts", (json_int_t)tournament->starts));
}

static void notify_start(WriteTx *tx, const Tournament *tournament, int group,
                         const GArray *members)
{
    bool final = group > tournament->groups;
    int games = ((int)members->len - 1) * (tournament->twice ? 2 : 1);
    if (games < 1 || tournament->at_tables)
        return;
    EACH_OF(Id, member, members)
        notify(tx, *member, "tournament-start", tournament,
               json_pack("{s:i, s:b, s:i}", "group", tournament->groups > 1 && !final ? group : 0,
                         "final", final, "games",
                         tournament_goes_by_rounds(tournament) ? 0 : games));
}

static bool has_member(const GArray *members, Id wanted)
{
    EACH_OF(Id, member, members)
        if (*member == wanted)
            return true;
    return false;
}

/* Each player is told their place in the last group that they played in, so the final comes first.
 */
static void notify_end(WriteTx *tx, const Tournament *tournament, bool corrected)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    json_auto_t *winners = tournament_winner_names(tournament);
    for (int number = tournament->last_group; number > 0; number--) {
        g_auto(Group) group = group_load(tx->db, tournament, number);
        bool in_group = tournament->groups > 1 && number <= tournament->groups;
        EACH_OF(GroupPlayer, player, group.players) {
            const Entrant *entrant = tournament_entrant(tournament, player->member);
            if (entrant && !entrant->withdrawn && g_hash_table_add(told, (void *)entrant))
                notify(tx, player->member, "tournament-end", tournament,
                       json_pack("{s:O, s:b, s:b, s:b, s:i, s:o}", "winners", winners, "won",
                                 has_member(tournament->winners, player->member), "corrected",
                                 corrected, "in_group", in_group, "place", player->tally.place,
                                 "points", tournament_total(tournament, &player->tally)));
        }
    }
}

/* If the timer cancels it for lack of players, its organiser is told too. */
static void notify_cancelled(WriteTx *tx, const Tournament *tournament)
{
    json_auto_t *why = json_pack("{s:b}", "too_few", !tx->member);
    EACH_OF(Entrant, entrant, tournament->entrants)
        if (!entrant->withdrawn)
            notify(tx, entrant->member, "tournament-off", tournament, json_incref(why));
    Id organiser = tournament->organiser;
    if (!tx->member && organiser && !tournament_entrant(tournament, organiser))
        notify(tx, organiser, "tournament-off", tournament, json_incref(why));
}

/* Puts an organiser's action in the journal. `member` may be 0. */
static void log_action(WriteTx *tx, const Tournament *tournament, const char *code, Id member)
{
    json_auto_t *action = phrase(code, "{s:s}", "tournament", tournament->name);
    db_journal_add(tx->db, tx->member, action, 0, member, "", tx->now);
}

static Tournament *load_for_organiser(WriteTx *tx, Id id, GError **error)
{
    return write_needs_organiser(tx, error) ? tournament_load(tx->db, id, error) : NULL;
}

/* Only an organiser may act for another member. */
static Tournament *load_for_member(WriteTx *tx, Id id, Id member, GError **error)
{
    return member == tx->member ? tournament_load(tx->db, id, error)
                                : load_for_organiser(tx, id, error);
}

/* Numbers the members in the given order, and starts all games of a round robin by post. */
static bool start_group(WriteTx *tx, const Tournament *tournament, int group, const GArray *members,
                        GError **error)
{
    for (guint i = 0; i < members->len; i++)
        db_group_player_add(tx->db, tournament->id, group, (int)i + 1,
                            g_array_index(members, Id, i));
    notify_start(tx, tournament, group, members);
    return tournament_goes_by_rounds(tournament) || rounds_start_all(tx, tournament, group, error);
}

typedef struct {
    Id member;
    double rating;
} Seed;

static int strongest_first(const void *a, const void *b)
{
    double first = ((const Seed *)a)->rating, second = ((const Seed *)b)->rating;
    return (first < second) - (first > second);
}

/* Deals the entrants into groups by rating. A round robin in one group, and players of equal
 * rating, keep the order of signing up. */
static bool start_groups(WriteTx *tx, const Tournament *tournament, GError **error)
{
    RatingRules rules = rating_rules(tx->db);
    g_autoptr(GArray) seeds = g_array_new(false, false, sizeof(Seed));
    EACH_OF(Entrant, entrant, tournament->entrants) {
        Seed seed = {
            entrant->member,
            rating_now(tx->db, &rules, tournament->terms.kind, entrant->member, tx->now).rating};
        g_array_append_val(seeds, seed);
    }
    if (tournament->groups > 1 || !tournament_format(tournament)->all_play_all)
        g_array_sort(seeds, strongest_first);
    for (int group = 1; group <= tournament->groups; group++) {
        g_autoptr(GArray) members = g_array_new(false, false, sizeof(Id));
        for (guint i = 0; i < seeds->len; i++)
            if (round_robin_group_of((int)i + 1, tournament->groups) == group)
                g_array_append_val(members, g_array_index(seeds, Seed, i).member);
        if (!start_group(tx, tournament, group, members, error))
            return false;
    }
    return true;
}

static int rounds_at_start(const Tournament *tournament)
{
    const TournamentFormat *format = tournament_format(tournament);
    if (!tournament_goes_by_rounds(tournament))
        return 0;
    if (tournament->rounds || (format->season && tournament->at_tables))
        return tournament->rounds;
    return format->rounds((int)tournament->entrants->len, tournament->twice);
}

bool club_tournament_start(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament = load_for_organiser(tx, id, error);
    if (!tournament)
        return false;
    if (tournament->status != TOURNAMENT_SIGNUP)
        return tournament->status == TOURNAMENT_PLAYING ||
               refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    int players = (int)tournament->entrants->len;
    if (players < 2)
        return refuse(error, REFUSED_BY_RULES, "tournament.too_few", NULL);
    db_timer_set(tx->db, "tournament", id, 0);
    if (tx->member)
        log_action(tx, tournament, "tournament.deed.started", 0);
    tournament->groups = tournament_goes_by_rounds(tournament)
                             ? 1
                             : round_robin_groups(players, club_rule(tx->db, RULE_GROUP_SIZE));
    tournament->rounds = rounds_at_start(tournament);
    db_tournament_start(tx->db, id, tournament->groups, tournament->rounds, tx->now);
    return start_groups(tx, tournament, error) && club_tournament_go_on(tx, id, error);
}

/* Adds those who share a group's best place. Whoever has withdrawn neither wins nor goes on. */
static void add_best(GArray *members, Db *db, const Tournament *tournament, int number)
{
    g_auto(Group) group = group_load(db, tournament, number);
    int best = 0;
    EACH_OF(GroupPlayer, player, group.players) {
        if (!tournament_has(tournament, player->member))
            continue;
        best = best ? best : player->tally.place;
        if (player->tally.place == best)
            g_array_append_val(members, player->member);
    }
}

static bool start_final(WriteTx *tx, const Tournament *tournament, GError **error)
{
    g_autoptr(GArray) finalists = g_array_new(false, false, sizeof(Id));
    for (int group = 1; group <= tournament->groups; group++)
        add_best(finalists, tx->db, tournament, group);
    db_tournament_start_final(tx->db, tournament->id);
    return start_group(tx, tournament, tournament->groups + 1, finalists, error);
}

static bool same_members(const GArray *a, const GArray *b)
{
    return a->len == b->len && (!a->len || memcmp(a->data, b->data, a->len * sizeof(Id)) == 0);
}

static void finish(WriteTx *tx, Tournament *tournament)
{
    g_autoptr(GArray) announced = tournament->winners;
    tournament->winners = g_array_new(false, false, sizeof(Id));
    add_best(tournament->winners, tx->db, tournament, tournament->last_group);
    bool corrected = tournament->status == TOURNAMENT_FINISHED;
    if (corrected && same_members(announced, tournament->winners))
        return;
    db_tournament_finish(tx->db, tournament->id, tournament->winners, tx->now);
    notify_end(tx, tournament, corrected);
}

static bool go_on_by_rounds(WriteTx *tx, Tournament *tournament, GError **error)
{
    bool over = tournament->status == TOURNAMENT_FINISHED;
    if (!over && !rounds_go_on(tx, tournament, &over, error))
        return false;
    if (over)
        finish(tx, tournament);
    return true;
}

bool club_tournament_go_on(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament = db_tournament(tx->db, id);
    if (!tournament || tournament->status == TOURNAMENT_CANCELLED)
        return true;
    if (tournament_goes_by_rounds(tournament))
        return go_on_by_rounds(tx, tournament, error);
    g_autoptr(GArray) running = db_tournament_games_running(tx->db, id, 1);
    if (running->len)
        return true;
    /* A final with fewer than two players has no games, and so is over at once. */
    if (tournament->groups > 1 && tournament->last_group == tournament->groups)
        return start_final(tx, tournament, error) && club_tournament_go_on(tx, id, error);
    finish(tx, tournament);
    return true;
}

bool club_tournament_end(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament = load_for_organiser(tx, id, error);
    if (!tournament)
        return false;
    if (tournament->ended)
        return tournament->status == TOURNAMENT_FINISHED ||
               refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    if (!tournament->at_tables || tournament->format == FORMAT_KNOCKOUT)
        return refuse(error, REFUSED_BY_RULES, "tournament.ends_by_itself", NULL);
    if (!tournament->round)
        return refuse(error, REFUSED_BY_RULES, "tournament.no_round", NULL);
    g_auto(Group) group = group_load(tx->db, tournament, 1);
    if (group_waiting(&group))
        return refuse(error, REFUSED_BY_RULES, "round.unfinished", "{s:i}", "round",
                      tournament->round);
    log_action(tx, tournament, "tournament.deed.ended", 0);
    finish(tx, tournament);
    return true;
}

static bool read_format(const TournamentPlan *wanted, FormatKind *format, GError **error)
{
    if (wanted->format && !format_named(wanted->format, format))
        return refuse(error, REFUSED_BY_RULES, "tournament.format", NULL);
    if (wanted->rounds < 0 || wanted->rounds > MOST_ROUNDS)
        return refuse(error, REFUSED_BY_RULES, "tournament.rounds", "{s:i}", "most", MOST_ROUNDS);
    return !wanted->twice || TOURNAMENT_FORMATS[*format].all_play_all ||
           refuse(error, REFUSED_BY_RULES, "tournament.double", NULL);
}

static bool check_plan(Db *db, const TournamentPlan *wanted, const char *name, GError **error)
{
    if (!*name || g_utf8_strlen(name, -1) > LONGEST_TOURNAMENT_NAME)
        return refuse(error, REFUSED_BY_RULES, "tournament.name", "{s:i}", "most",
                      LONGEST_TOURNAMENT_NAME);
    GamePlan plan = wanted->plan;
    plan.seats = 2;
    plan.contest = wanted->at_tables ? 0 : CONTEST_TOURNAMENT; /* a table needs no clock */
    if (wanted->at_tables && !json_object_get(plan.options, "seed"))
        return plan_check_at_table(db, &plan, error);
    const GameKind *kind = club_game_find(db, plan.kind, NULL);
    if (kind && !game_has_referee(kind) && !wanted->at_tables)
        return refuse(error, REFUSED_BY_RULES, "tournament.no_referee", "{s:s}", "title",
                      kind->name);
    return plan_check_unseeded(&plan, error);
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
    FormatKind format = FORMAT_ROUND_ROBIN;
    if (!write_needs_organiser(tx, error) || !check_plan(tx->db, wanted, name, error) ||
        !read_format(wanted, &format, error) || !read_start(tx, wanted->starts, &starts, error))
        return 0;
    g_auto(GameTerms) terms = plan_terms(tx->db, &wanted->plan);
    Tournament tournament = {.organiser = tx->member,
                             .name = name,
                             .terms = terms,
                             .format = format,
                             .at_tables = wanted->at_tables,
                             .rounds = TOURNAMENT_FORMATS[format].open ? wanted->rounds : 0,
                             .twice = wanted->twice,
                             .starts = starts};
    tournament.id = db_tournament_add(tx->db, &tournament);
    db_timer_set(tx->db, "tournament", tournament.id, starts);
    log_action(tx, &tournament, "tournament.deed.created", 0);
    if (wanted->announce)
        notify_open(tx, &tournament);
    return tournament.id;
}

bool club_tournament_enter(WriteTx *tx, Id id, Id member, GError **error)
{
    g_autoptr(Tournament) tournament = load_for_member(tx, id, member, error);
    if (!tournament || !plan_check_members(tx->db, &member, 1, error))
        return false;
    if (!tournament_takes_entries(tournament))
        return refuse(error, REFUSED_TOO_LATE, "tournament.signup_closed", NULL);
    if (tournament_entrant(tournament, member))
        return tournament_has(tournament, member) ||
               refuse(error, REFUSED_TOO_LATE, "tournament.has_withdrawn", NULL);
    if (tournament->entrants->len >= MOST_ENTRANTS)
        return refuse(error, REFUSED_BY_RULES, "tournament.full", "{s:i}", "most", MOST_ENTRANTS);
    if (!tournament->at_tables && !member_check_within_reach(tx->db, member, error))
        return false;
    db_entrant_add(tx->db, id, member);
    if (tournament->status == TOURNAMENT_PLAYING)
        db_group_player_add(tx->db, id, 1, (int)tournament->entrants->len + 1, member);
    return true;
}

static bool void_game(WriteTx *tx, DecisionRow row, GError **error)
{
    club_set_damage_aside(tx, row.game);
    g_autoptr(Game) game = game_load(tx->db, row.game, error);
    if (!game)
        return false;
    g_auto(Decision) decision = decision_begin(tx, row);
    decision_watch_game(&decision, game);
    if (!club_finish_as(tx, game, &(Verdict){ENDING_VOID}, NULL, error))
        return false;
    decision_store(&decision);
    return true;
}

typedef struct {
    Id member;
    Withdrawal withdrawal;
} Leaver;

static bool is_leaver(const GArray *leavers, Id member)
{
    EACH_OF(Leaver, leaver, leavers)
        if (leaver->member == member)
            return true;
    return false;
}

static void mark_withdrawn(WriteTx *tx, const Tournament *tournament, const Leaver *leaver)
{
    if (leaver->member != tx->member)
        log_action(tx, tournament, "tournament.deed.withdrew", leaver->member);
    if (tournament->status == TOURNAMENT_SIGNUP)
        db_entrant_remove(tx->db, tournament->id, leaver->member);
    else
        db_entrant_withdraw(tx->db, tournament->id, leaver->member);
    if (leaver->withdrawal.struck)
        db_group_player_strike(tx->db, tournament->id, leaver->withdrawal.group, leaver->member);
}

static int games_lost_by(WriteTx *tx, Id id, const Leaver *leaver, const GArray *leavers)
{
    int lost = 0;
    g_autoptr(GArray) games = db_group_games(tx->db, id, leaver->withdrawal.group);
    EACH_OF(HeadToHead, game, games)
        for (int i = 0; i < 2; i++)
            lost += !game->ending && game->member[i] == leaver->member &&
                    !is_leaver(leavers, game->member[1 - i]);
    return lost;
}

static bool end_games_of(WriteTx *tx, Id id, const Leaver *leaver, const GArray *leavers,
                         GError **error)
{
    g_autoptr(GArray) games = db_group_games(tx->db, id, leaver->withdrawal.group);
    EACH_OF(HeadToHead, game, games) {
        if (game->ending ||
            (game->member[0] != leaver->member && game->member[1] != leaver->member))
            continue;
        DecisionRow row = {DECISION_WITHDRAWAL, leaver->member, game->id, .tournament = id};
        bool both = is_leaver(leavers, game->member[0]) && is_leaver(leavers, game->member[1]);
        if (both || leaver->withdrawal.struck ? !void_game(tx, row, error)
                                              : !club_decide_to_leave(tx, row, error))
            return false;
    }
    return true;
}

/* Whoever takes themselves off the list before the start needs no mail about it. */
static bool let_leave(WriteTx *tx, const Tournament *tournament, const Leaver *leaver,
                      const GArray *leavers, GError **error)
{
    bool started = tournament->status != TOURNAMENT_SIGNUP;
    g_auto(Decision) decision = decision_begin(
        tx, (DecisionRow){DECISION_WITHDRAWAL, leaver->member, .tournament = tournament->id});
    int lost = games_lost_by(tx, tournament->id, leaver, leavers);
    if (!end_games_of(tx, tournament->id, leaver, leavers, error))
        return false;
    if (started || leaver->member != tx->member)
        notify(tx, leaver->member, "tournament-withdrawn", tournament,
               json_pack("{s:I, s:b, s:b, s:i, s:i}", "decision",
                         (json_int_t)decision_store(&decision), "started", started, "struck",
                         leaver->withdrawal.struck, "lost", lost, "voided",
                         tournament->at_tables ? 0 : leaver->withdrawal.running - lost));
    return true;
}

static bool leave_tables(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament = tournament_load(tx->db, id, error);
    if (!tournament)
        return false;
    rounds_forfeit_withdrawn(tx, tournament);
    return club_tournament_go_on(tx, id, error);
}

static bool withdraw(WriteTx *tx, const Tournament *tournament, const GArray *leavers,
                     GError **error)
{
    if (tournament->ended)
        return refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    EACH_OF(Leaver, leaver, leavers)
        mark_withdrawn(tx, tournament, leaver);
    g_auto(Decision) together =
        decision_begin(tx, (DecisionRow){DECISION_WITHDRAWAL, .tournament = tournament->id});
    EACH_OF(Leaver, leaver, leavers)
        if (!let_leave(tx, tournament, leaver, leavers, error))
            return false;
    if (leavers->len > 1)
        decision_store(&together);
    return !tournament->at_tables || tournament->status == TOURNAMENT_SIGNUP ||
           leave_tables(tx, tournament->id, error);
}

bool club_tournament_withdraw_all(WriteTx *tx, Id id, const GArray *members, GError **error)
{
    EACH_OF(Id, member, members)
        if (*member != tx->member && !write_needs_organiser(tx, error))
            return false;
    g_autoptr(Tournament) tournament = tournament_load(tx->db, id, error);
    if (!tournament)
        return false;
    g_autoptr(GArray) leavers = g_array_new(false, false, sizeof(Leaver));
    EACH_OF(Entrant, entrant, tournament->entrants) {
        if (entrant->withdrawn || !has_member(members, entrant->member))
            continue;
        Leaver leaver = {entrant->member,
                         tournament_withdrawal(tx->db, tournament, entrant->member)};
        g_array_append_val(leavers, leaver);
    }
    return !leavers->len || withdraw(tx, tournament, leavers, error);
}

bool club_tournament_withdraw(WriteTx *tx, Id id, Id member, GError **error)
{
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(Id));
    g_array_append_val(members, member);
    return club_tournament_withdraw_all(tx, id, members, error);
}

bool club_tournament_cancel(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament = load_for_organiser(tx, id, error);
    if (!tournament)
        return false;
    if (tournament->ended)
        return tournament->status == TOURNAMENT_CANCELLED ||
               refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    db_tournament_cancel(tx->db, id, tx->now);
    db_timer_set(tx->db, "tournament", id, 0);
    log_action(tx, tournament, "tournament.deed.cancelled", 0);
    notify_cancelled(tx, tournament);
    g_autoptr(GArray) running = db_tournament_games_running(tx->db, id, G_MAXINT);
    EACH_OF(Id, game, running)
        if (!void_game(tx, (DecisionRow){DECISION_CANCELLATION, .game = *game, .tournament = id},
                       error))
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
