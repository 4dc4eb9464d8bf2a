#include "daemon/club/ladder.h"

#include <sodium.h>

#include "daemon/base/input.h"
#include "daemon/club/notify.h"
#include "daemon/club/ruling.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/ladder.h"
#include "db/journal.h"
#include "db/member.h"
#include "db/timer.h"

#define SEASON_TIMER "season"
#define REST_TIMER "rest"

static void club_notify_about_ladder(WriteTx *tx, const Ladder *ladder, Id member, const char *kind,
                                     json_t *more)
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

static void club_rung_step(WriteTx *tx, const Ladder *ladder, StepKind kind, Id member)
{
    take_step(tx, ladder, &(LadderStep){.at = tx->now, .kind = kind, .member = member});
}

static void end_season(WriteTx *tx, Ladder *ladder)
{
    take_step(tx, ladder, &(LadderStep){.at = ladder->season_ends, .kind = STEP_SEASON});
    ladder->season_ends = 0;
    db_ladder_update(tx->db, ladder);
    db_timer_set(tx->db, SEASON_TIMER, ladder->id, 0);
    json_auto_t *rungs = db_rungs(tx->db, ladder->id);
    EACH_ITEM(rung, rungs)
        club_notify_about_ladder(tx, ladder, field_int(rung, "member"), "season",
                                 json_pack("{s:O, s:I}", "rung", json_object_get(rung, "rung"),
                                           "rungs", (json_int_t)json_array_size(rungs)));
}

static Ladder *club_ladder(WriteTx *tx, Id id, GError **error)
{
    Ladder *ladder = ladder_load(tx->db, id, error);
    if (ladder && ladder->season_ends && ladder->season_ends <= tx->now)
        end_season(tx, ladder);
    return ladder;
}

static void club_rung_let_go(WriteTx *tx, const Ladder *ladder, Id member)
{
    json_auto_t *rung = db_rung(tx->db, ladder->id, member);
    json_auto_t *out = db_challenges_out(tx->db, ladder->id, member);
    if (field_flag(rung, "leaving") && !field_int(rung, "challenged") && !json_array_size(out))
        club_rung_step(tx, ladder, STEP_LEAVE, member);
}

/* A second timeout doesn't start the rest anew. */
static void rest(WriteTx *tx, const Ladder *ladder, Id member)
{
    json_auto_t *rung = db_rung(tx->db, ladder->id, member);
    if (!rung || field_flag(rung, "rested"))
        return;
    db_rung_rested(tx->db, ladder->id, member, tx->now);
    db_timer_set(tx->db, REST_TIMER, ladder->id, tx->now);
    club_notify_about_ladder(
        tx, ladder, member, "resting",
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
    g_autoptr(Ladder) ladder = club_ladder(tx, result->contest_id, error);
    if (!ladder)
        return false;
    db_challenge_end(tx->db, result->game);
    LadderStep step = step_of(result);
    take_step(tx, ladder, &step);
    for (int i = 0; i < result->seats; i++)
        club_rung_let_go(tx, ladder, result->seat[i].member);
    rest(tx, ladder, timed_out);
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
    g_autoptr(Ladder) ladder = club_ladder(tx, result->contest_id, error);
    if (!ladder)
        return false;
    replay(tx->db, ladder->id);
    for (int i = 0; i < result->seats; i++) { /* a timeout that no longer loses rests nobody */
        json_auto_t *rung = db_rung(tx->db, ladder->id, result->seat[i].member);
        if (result->seat[i].place <= 1 && field_int(rung, "rested") == result->ended)
            db_rung_rested(tx->db, ladder->id, result->seat[i].member, 0);
    }
    return true;
}

bool club_rest_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(tx, id, error);
    if (!ladder)
        return false;
    Time next = tx->now + DAY; /* an organiser may shorten the rest meanwhile */
    json_auto_t *rungs = db_rungs(tx->db, id);
    EACH_ITEM(rung, rungs) {
        if (!field_flag(rung, "rested") || ladder->closed)
            continue;
        Time ends = ladder_rest_ends(tx->db, field_int(rung, "rested"));
        if (ends > tx->now) {
            next = MIN(next, ends);
            db_timer_set(tx->db, REST_TIMER, id, next);
        } else {
            club_rung_step(tx, ladder, STEP_LAPSE, field_int(rung, "member"));
            club_notify_about_ladder(tx, ladder, field_int(rung, "member"), "off-ladder", NULL);
        }
    }
    return true;
}

bool club_season_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(tx, id, error);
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

static GamePlan plan_of(const Ladder *ladder)
{
    return (GamePlan){ladder->kind,           ladder->options,           2,
                      .clock = ladder->clock, .contest = CONTEST_LADDER, .contest_id = ladder->id};
}

static void log_deed(WriteTx *tx, const char *code, const Ladder *ladder, Id member,
                     const char *reason)
{
    json_auto_t *deed =
        phrase(code, "{s:s, s:I}", "ladder", ladder->name, "ends", (json_int_t)ladder->season_ends);
    db_journal_add(tx->db, tx->member, deed, 0, member, reason, tx->now);
}

Id club_ladder_create(WriteTx *tx, const char *name, const GamePlan *plan, GError **error)
{
    g_autofree char *tidy = write_needs_organiser(tx, error) ? checked_name(name, error) : NULL;
    g_autofree char *clock = plan->clock ? g_strdup(plan->clock) : club_default_clock(tx->db);
    Ladder ladder = {0, tidy, (char *)plan->kind, clock, (json_t *)plan->options, tx->now};
    GamePlan challenge = plan_of(&ladder);
    if (!tidy || !plan_check(&challenge, error))
        return 0;
    log_deed(tx, "ladder.deed.created", &ladder, 0, "");
    return db_ladder_add(tx->db, &ladder);
}

static Ladder *organised_ladder(WriteTx *tx, Id id, GError **error)
{
    return write_needs_organiser(tx, error) ? club_ladder(tx, id, error) : NULL;
}

bool club_ladder_change(WriteTx *tx, Id id, const char *name, bool closed, GError **error)
{
    g_autoptr(Ladder) ladder = organised_ladder(tx, id, error);
    char *tidy = ladder ? checked_name(name, error) : NULL;
    if (!tidy)
        return false;
    g_autofree char *old_name = ladder->name;
    ladder->name = tidy;
    if (!g_str_equal(old_name, tidy))
        log_deed(tx, "ladder.deed.renamed", ladder, 0, "");
    if (closed != ladder->closed)
        log_deed(tx, closed ? "ladder.deed.closed" : "ladder.deed.opened", ladder, 0, "");
    ladder->closed = closed;
    db_ladder_update(tx->db, ladder);
    db_timer_set(tx->db, REST_TIMER, id, tx->now); /* it stops while a ladder is closed */
    return true;
}

bool club_ladder_set_season(WriteTx *tx, Id id, Time ends, GError **error)
{
    g_autoptr(Ladder) ladder = organised_ladder(tx, id, error);
    if (!ladder)
        return false;
    if (ends && ends <= tx->now)
        return refuse(error, REFUSED_BY_RULES, "ladder.season_past", NULL);
    if (ends == ladder->season_ends)
        return true;
    ladder->season_ends = ends;
    db_ladder_update(tx->db, ladder);
    db_timer_set(tx->db, SEASON_TIMER, id, ends);
    log_deed(tx, ends ? "ladder.deed.season" : "ladder.deed.no_season", ladder, 0, "");
    return true;
}

bool club_ladder_remove(WriteTx *tx, Id id, Id member, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    g_autoptr(Ladder) ladder = line ? club_ladder(tx, id, error) : NULL;
    json_auto_t *rung = db_rung(tx->db, id, member);
    if (!ladder || !rung)
        return ladder != NULL;
    club_rung_step(tx, ladder, STEP_REMOVAL, member);
    log_deed(tx, "ladder.deed.removed", ladder, member, line);
    club_notify_about_ladder(tx, ladder, member, "off-ladder", json_pack("{s:s}", "ruling", line));
    return true;
}

bool club_ladder_join(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(tx, id, error);
    if (!ladder || !ladder_check_open(ladder, error))
        return false;
    g_autoptr(Member) member = db_member(tx->db, tx->member);
    if (!member || member->bot || member->standing != STANDING_ACTIVE)
        return refuse(error, REFUSED_FORBIDDEN, "ladder.members_only", NULL);
    json_auto_t *rung = db_rung(tx->db, id, tx->member);
    if (rung)
        db_rung_leaving(tx->db, id, tx->member, false);
    else
        club_rung_step(tx, ladder, STEP_JOIN, tx->member);
    return true;
}

bool club_ladder_leave(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(tx, id, error);
    if (!ladder)
        return false;
    db_rung_leaving(tx->db, id, tx->member, true);
    club_rung_let_go(tx, ladder, tx->member);
    return true;
}

/* By lot in a pair's first game, and then by turns. */
static bool sits_first(Db *db, Id ladder, Id challenger, Id defender)
{
    json_auto_t *last = db_last_challenge(db, ladder, challenger, defender);
    return last ? field_int(last, "first") == defender : randombytes_uniform(2);
}

Id club_ladder_challenge(WriteTx *tx, Id id, Id defender, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(tx, id, error);
    if (!ladder || !ladder_allows(tx->db, ladder, tx->member, defender, tx->now, error))
        return 0;
    GamePlan plan = plan_of(ladder);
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
    json_auto_t *rungs = db_rungs_of(tx->db, tx->member);
    EACH_ITEM(rung, rungs) {
        resting += field_flag(rung, "rested");
        db_rung_rested(tx->db, field_int(rung, "ladder"), tx->member, 0);
    }
    return resting;
}

void club_ladders_drop(WriteTx *tx, Id member)
{
    json_auto_t *rungs = db_rungs_of(tx->db, member);
    EACH_ITEM(rung, rungs) {
        g_autoptr(Ladder) ladder = club_ladder(tx, field_int(rung, "ladder"), NULL);
        if (ladder)
            club_rung_step(tx, ladder, STEP_REMOVAL, member);
    }
}
