#include "daemon/club/rungs.h"

#include "daemon/club/notify.h"
#include "db/timer.h"

void club_notify_about_ladder(WriteTx *tx, const Ladder *ladder, Id member, const char *kind,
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

void club_rung_step(WriteTx *tx, const Ladder *ladder, StepKind kind, Id member)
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

Ladder *club_ladder(WriteTx *tx, Id id, GError **error)
{
    Ladder *ladder = ladder_load(tx->db, id, error);
    if (ladder && ladder->season_ends && ladder->season_ends <= tx->now)
        end_season(tx, ladder);
    return ladder;
}

void club_rung_let_go(WriteTx *tx, const Ladder *ladder, Id member)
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
