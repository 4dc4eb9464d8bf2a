#include "daemon/club/ladder.h"

#include <sodium.h>

#include "daemon/base/input.h"
#include "daemon/club/decision.h"
#include "daemon/club/desk.h"
#include "daemon/club/notify.h"
#include "daemon/club/ruling.h"
#include "daemon/model/ladder.h"
#include "daemon/model/other_game.h"
#include "db/journal.h"
#include "db/member.h"
#include "db/timer.h"

#define SEASON_TIMER "season"
#define REST_TIMER "rest"

/* The template sees {ladder: {id, name}} and the members of `more`, which this takes over. */
static void notify(WriteTx *tx, const Ladder *ladder, Id member, const char *kind, json_t *more)
{
    json_auto_t *data =
        json_pack("{s:{s:I, s:s}}", "ladder", "id", (json_int_t)ladder->id, "name", ladder->name);
    json_object_update_new(data, more);
    club_notify(tx, &(Notification){member, kind, .data = data});
}

/* Writes only the rungs that differ. */
static void store_order(Db *db, Id ladder, const GArray *before, const GArray *after)
{
    for (guint i = 0; i < after->len; i++) {
        Id member = g_array_index(after, Id, i);
        if (i >= before->len || g_array_index(before, Id, i) != member)
            db_rung_set(db, ladder, member, (int)i + 1);
    }
}

static void take_step(WriteTx *tx, const Ladder *ladder, const LadderStep *step)
{
    g_autoptr(GArray) before = db_ladder_order(tx->db, ladder->id), after = g_array_copy(before);
    g_auto(LadderStep) taken = ladder_step_take(after, step);
    db_ladder_step_add(tx->db, ladder->id, &taken);
    if (taken.from && !taken.to)
        db_rung_remove(tx->db, ladder->id, taken.member);
    store_order(tx->db, ladder->id, before, after);
}

static void take_member_step(WriteTx *tx, const Ladder *ladder, StepKind kind, Id member)
{
    take_step(tx, ladder, &(LadderStep){.at = tx->now, .kind = kind, .member = member});
}

static void end_season(WriteTx *tx, Ladder *ladder)
{
    take_step(tx, ladder, &(LadderStep){.at = ladder->season_ends, .kind = STEP_SEASON});
    ladder->season_ends = 0;
    db_ladder_update(tx->db, ladder);
    db_timer_set(tx->db, SEASON_TIMER, ladder->id, 0);
    g_autoptr(GArray) rungs = db_rungs(tx->db, ladder->id);
    EACH_OF(Rung, rung, rungs)
        notify(tx, ladder, rung->member, "season",
               json_pack("{s:i, s:i}", "rung", rung->rung, "rungs", (int)rungs->len));
}

/* A season whose time has come ends before anything else happens, however late its timer is. */
static Ladder *load_for_change(WriteTx *tx, Id id, GError **error)
{
    Ladder *ladder = ladder_load(tx->db, id, error);
    if (ladder && ladder->season_ends && ladder->season_ends <= tx->now)
        end_season(tx, ladder);
    return ladder;
}

/* Takes a member off who asked to leave, once their games on the ladder have ended. */
static void let_go_if_leaving(WriteTx *tx, const Ladder *ladder, Id member)
{
    Rung rung = db_rung(tx->db, ladder->id, member);
    g_autoptr(GArray) out = db_challenges_out(tx->db, ladder->id, member);
    if (rung.leaving && !rung.challenged && !out->len)
        take_member_step(tx, ladder, STEP_LEAVE, member);
}

/* Marks a member as resting after a timeout. A second timeout doesn't restart the rest. */
static void rest(WriteTx *tx, const Ladder *ladder, Id member)
{
    Rung rung = db_rung(tx->db, ladder->id, member);
    if (!rung.rung || rung.rested)
        return;
    db_rung_rested(tx->db, ladder->id, member, tx->now);
    db_timer_set(tx->db, REST_TIMER, ladder->id, tx->now);
    notify(tx, ladder, member, "resting",
           json_pack("{s:I}", "until", (json_int_t)ladder_rest_ends(tx->db, tx->now)));
}

static LadderStep step_of(const Result *result)
{
    LadderStep step = {.at = result->ended, .kind = STEP_RESULT, .result = result->id};
    for (int i = 0; i < 2; i++) {
        if (result->seat[i].place > 1) {
            step.loser = result->seat[i].member;
            step.member = result->seat[1 - i].member;
        }
    }
    return step;
}

bool club_ladder_game_ended(WriteTx *tx, const Result *result, Id timed_out, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, result->contest_id, error);
    if (!ladder)
        return false;
    db_challenge_end(tx->db, result->game);
    LadderStep step = step_of(result);
    take_step(tx, ladder, &step);
    for (int i = 0; i < result->seats; i++)
        let_go_if_leaving(tx, ladder, result->seat[i].member);
    rest(tx, ladder, timed_out);
    return true;
}

bool club_ladder_table_result_counts(WriteTx *tx, const Result *result, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, result->contest_id, error);
    if (!ladder)
        return false;
    LadderStep step = step_of(result);
    step.at = tx->now;
    take_step(tx, ladder, &step);
    return true;
}

/* Who is on the ladder doesn't depend on any result, so only their order can change. */
static void replay(Db *db, Id ladder)
{
    g_autoptr(GArray) before = db_ladder_order(db, ladder), after = ladder_order_new();
    g_autoptr(GArray) steps = db_ladder_steps(db, ladder);
    for (guint i = 0; i < steps->len; i++) {
        const LadderStep *stored = &g_array_index(steps, LadderStep, i);
        g_auto(LadderStep) taken = ladder_step_take(after, stored);
        if (!ladder_steps_agree(stored, &taken))
            db_ladder_step_update(db, &taken);
    }
    store_order(db, ladder, before, after);
}

bool club_ladder_game_corrected(WriteTx *tx, const Result *result, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, result->contest_id, error);
    if (!ladder)
        return false;
    replay(tx->db, ladder->id);
    for (int i = 0; i < result->seats; i++) { /* a timeout corrected to no loss ends the rest */
        Rung rung = db_rung(tx->db, ladder->id, result->seat[i].member);
        if (result->seat[i].place <= 1 && rung.rested == result->ended)
            db_rung_rested(tx->db, ladder->id, result->seat[i].member, 0);
    }
    return true;
}

bool club_rest_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, id, error);
    if (!ladder)
        return false;
    Time next = tx->now + DAY; /* an organiser may shorten the rest meanwhile */
    g_autoptr(GArray) rungs = db_rungs(tx->db, id);
    EACH_OF(Rung, rung, rungs) {
        if (!rung->rested || ladder->closed)
            continue;
        Time ends = ladder_rest_ends(tx->db, rung->rested);
        if (ends > tx->now) {
            next = MIN(next, ends);
            db_timer_set(tx->db, REST_TIMER, id, next);
        } else {
            take_member_step(tx, ladder, STEP_LAPSE, rung->member);
            notify(tx, ladder, rung->member, "off-ladder", NULL);
        }
    }
    return true;
}

bool club_season_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, id, error);
    return ladder != NULL;
}

static char *checked_name(const char *typed, GError **error)
{
    g_autofree char *name = input_line(typed);
    if (*name && g_utf8_strlen(name, -1) <= LONGEST_LADDER_NAME)
        return g_steal_pointer(&name);
    refuse(error, REFUSED_BY_RULES, "ladder.name", "{s:i}", "most", LONGEST_LADDER_NAME);
    return NULL;
}

static void log_action(WriteTx *tx, const char *code, const Ladder *ladder, Id member,
                       const char *reason)
{
    json_auto_t *action =
        phrase(code, "{s:s, s:I}", "ladder", ladder->name, "ends", (json_int_t)ladder->season_ends);
    db_journal_add(tx->db, tx->member, action, 0, member, reason, tx->now);
}

Id club_ladder_create(WriteTx *tx, const char *name, const GamePlan *plan, GError **error)
{
    g_autofree char *tidy = write_needs_organiser(tx, error) ? checked_name(name, error) : NULL;
    g_autofree char *clock = plan_clock(tx->db, plan);
    Ladder ladder = {0, tidy, {(char *)plan->kind, clock, (json_t *)plan->options}, tx->now};
    GamePlan challenge = plan_for_contest(&ladder.terms, CONTEST_LADDER, 0);
    if (!tidy || !plan_check_at_table(tx->db, &challenge, error))
        return 0;
    const GameKind *kind = club_game_find(tx->db, plan->kind, NULL);
    if (!game_has_referee(kind))
        ladder.terms = (GameTerms){(char *)kind->name, "none", (json_t *)plan->options};
    log_action(tx, "ladder.deed.created", &ladder, 0, "");
    ladder.table_results = !game_has_referee(kind);
    return db_ladder_add(tx->db, &ladder);
}

static Ladder *load_for_organiser(WriteTx *tx, Id id, GError **error)
{
    return write_needs_organiser(tx, error) ? load_for_change(tx, id, error) : NULL;
}

bool club_ladder_change(WriteTx *tx, Id id, const char *name, bool closed, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_organiser(tx, id, error);
    char *tidy = ladder ? checked_name(name, error) : NULL;
    if (!tidy)
        return false;
    g_autofree char *old_name = ladder->name;
    ladder->name = tidy;
    if (g_str_equal(old_name, tidy) && closed == ladder->closed)
        return true;
    if (!g_str_equal(old_name, tidy))
        log_action(tx, "ladder.deed.renamed", ladder, 0, "");
    if (closed != ladder->closed)
        log_action(tx, closed ? "ladder.deed.closed" : "ladder.deed.opened", ladder, 0, "");
    ladder->closed = closed;
    db_ladder_update(tx->db, ladder);
    db_timer_set(tx->db, REST_TIMER, id, tx->now); /* it stops while a ladder is closed */
    return true;
}

bool club_ladder_take_table_results(WriteTx *tx, Id id, bool taken, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_organiser(tx, id, error);
    /* The ladder of a game without a referee has no other results, so it always takes them. */
    if (!ladder || ladder->table_results == taken || !game_kind_find(ladder->terms.kind, NULL))
        return ladder != NULL;
    ladder->table_results = taken;
    db_ladder_update(tx->db, ladder);
    log_action(tx, taken ? "ladder.deed.tables" : "ladder.deed.no_tables", ladder, 0, "");
    return true;
}

bool club_ladder_set_season(WriteTx *tx, Id id, Time ends, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_organiser(tx, id, error);
    if (!ladder)
        return false;
    if (ends && ends <= tx->now)
        return refuse(error, REFUSED_BY_RULES, "ladder.season_past", NULL);
    if (ends == ladder->season_ends)
        return true;
    ladder->season_ends = ends;
    db_ladder_update(tx->db, ladder);
    db_timer_set(tx->db, SEASON_TIMER, id, ends);
    log_action(tx, ends ? "ladder.deed.season" : "ladder.deed.no_season", ladder, 0, "");
    return true;
}

bool club_ladder_remove(WriteTx *tx, Id id, Id member, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    g_autoptr(Ladder) ladder = line ? load_for_change(tx, id, error) : NULL;
    Rung rung = db_rung(tx->db, id, member);
    if (!ladder || !rung.rung)
        return ladder != NULL;
    g_auto(Decision) decision = decision_begin(tx, (DecisionRow){DECISION_REMOVAL, member});
    decision_watch_ladder(&decision, id);
    take_member_step(tx, ladder, STEP_REMOVAL, member);
    log_action(tx, "ladder.deed.removed", ladder, member, line);
    notify(
        tx, ladder, member, "off-ladder",
        json_pack("{s:s, s:I}", "ruling", line, "decision", (json_int_t)decision_store(&decision)));
    return true;
}

bool club_ladder_join(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, id, error);
    if (!ladder || !ladder_check_open(ladder, error))
        return false;
    g_autoptr(Member) member = db_member(tx->db, tx->member);
    if (!member || member->bot || member->standing != STANDING_ACTIVE)
        return refuse(error, REFUSED_FORBIDDEN, "ladder.members_only", NULL);
    Rung rung = db_rung(tx->db, id, tx->member);
    if (rung.rung)
        db_rung_leaving(tx->db, id, tx->member, false);
    else
        take_member_step(tx, ladder, STEP_JOIN, tx->member);
    return true;
}

bool club_ladder_leave(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, id, error);
    if (!ladder)
        return false;
    db_rung_leaving(tx->db, id, tx->member, true);
    let_go_if_leaving(tx, ladder, tx->member);
    return true;
}

/* By lot in a pair's first game, and then by turns. */
static bool sits_first(Db *db, Id ladder, Id challenger, Id defender)
{
    LastChallenge last = db_last_challenge(db, ladder, challenger, defender);
    return last.first ? last.first == defender : randombytes_uniform(2);
}

Id club_ladder_challenge(WriteTx *tx, Id id, Id defender, GError **error)
{
    g_autoptr(Ladder) ladder = load_for_change(tx, id, error);
    if (!ladder || !ladder_allows(tx->db, ladder, tx->member, defender, tx->now, error))
        return 0;
    if (!game_kind_find(ladder->terms.kind, NULL))
        return refuse(error, REFUSED_BY_RULES, "other_game.challenge", "{s:s}", "title",
                      ladder->terms.kind);
    GamePlan plan = plan_for_contest(&ladder->terms, CONTEST_LADDER, id);
    bool first = sits_first(tx->db, id, tx->member, defender);
    plan.members[!first] = tx->member;
    plan.members[first] = defender;
    Id started = club_start(tx, &plan, error);
    g_autoptr(Game) game = started ? game_load(tx->db, started, error) : NULL;
    if (!game)
        return 0;
    db_challenge_add(tx->db, started, id, tx->member, defender);
    if (game->row.ending) /* a given position may leave nothing to play */
        db_challenge_end(tx->db, started);
    else
        club_notify(tx, &(Notification){defender, "challenged", game, game->row.turn});
    return started;
}

int club_ladders_back(WriteTx *tx)
{
    int resting = 0;
    g_autoptr(GArray) rungs = db_rungs_of(tx->db, tx->member);
    EACH_OF(Rung, rung, rungs) {
        if (!rung->rested)
            continue;
        resting++;
        db_rung_rested(tx->db, rung->ladder, tx->member, 0);
    }
    return resting;
}

bool club_ladders_remove(WriteTx *tx, Id member, const char *reason, GError **error)
{
    g_autoptr(GArray) rungs = db_rungs_of(tx->db, member);
    EACH_OF(Rung, rung, rungs)
        if (!club_ladder_remove(tx, rung->ladder, member, reason, error))
            return false;
    return true;
}

void club_ladders_drop(WriteTx *tx, Id member)
{
    g_autoptr(GArray) rungs = db_rungs_of(tx->db, member);
    EACH_OF(Rung, rung, rungs) {
        g_autoptr(Ladder) ladder = load_for_change(tx, rung->ladder, NULL);
        if (ladder)
            take_member_step(tx, ladder, STEP_REMOVAL, member);
    }
}
