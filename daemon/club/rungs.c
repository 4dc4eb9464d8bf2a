#include "daemon/club/rungs.h"

#include "daemon/club/owe.h"
#include "db/timer.h"

void club_owe_about_ladder(Act *act, const Ladder *ladder, Id member, const char *kind,
                           json_t *more)
{
    json_auto_t *data =
        json_pack("{s:{s:I, s:s}}", "ladder", "id", (json_int_t)ladder->id, "name", ladder->name);
    json_object_update_new(data, more);
    club_owe(act, &(Owed){member, kind, .data = data});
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

static void take_step(Act *act, const Ladder *ladder, const LadderStep *step)
{
    g_autoptr(GArray) before = db_ladder_order(act->db, ladder->id), after = g_array_copy(before);
    g_auto(LadderStep) taken = ladder_step_take(after, step);
    db_ladder_step_add(act->db, ladder->id, &taken);
    if (taken.from && !taken.to)
        db_rung_remove(act->db, ladder->id, taken.member);
    store_order(act->db, ladder->id, before, after);
}

void club_rung_step(Act *act, const Ladder *ladder, StepKind kind, Id member)
{
    take_step(act, ladder, &(LadderStep){.at = act->now, .kind = kind, .member = member});
}

static void end_season(Act *act, Ladder *ladder)
{
    take_step(act, ladder, &(LadderStep){.at = ladder->season_ends, .kind = STEP_SEASON});
    ladder->season_ends = 0;
    db_ladder_update(act->db, ladder);
    db_timer_set(act->db, SEASON_TIMER, ladder->id, 0);
    json_auto_t *rungs = db_rungs(act->db, ladder->id);
    EACH_ITEM(rung, rungs)
        club_owe_about_ladder(act, ladder, field_int(rung, "member"), "season",
                              json_pack("{s:O, s:I}", "rung", json_object_get(rung, "rung"),
                                        "rungs", (json_int_t)json_array_size(rungs)));
}

Ladder *club_ladder(Act *act, Id id, GError **error)
{
    Ladder *ladder = ladder_load(act->db, id, error);
    if (ladder && ladder->season_ends && ladder->season_ends <= act->now)
        end_season(act, ladder);
    return ladder;
}

void club_rung_let_go(Act *act, const Ladder *ladder, Id member)
{
    json_auto_t *rung = db_rung(act->db, ladder->id, member);
    json_auto_t *out = db_challenges_out(act->db, ladder->id, member);
    if (field_flag(rung, "leaving") && !field_int(rung, "challenged") && !json_array_size(out))
        club_rung_step(act, ladder, STEP_LEAVE, member);
}

/* A second timeout doesn't start the rest anew. */
static void rest(Act *act, const Ladder *ladder, Id member)
{
    json_auto_t *rung = db_rung(act->db, ladder->id, member);
    if (!rung || field_flag(rung, "rested"))
        return;
    db_rung_rested(act->db, ladder->id, member, act->now);
    db_timer_set(act->db, REST_TIMER, ladder->id, act->now);
    club_owe_about_ladder(
        act, ladder, member, "resting",
        json_pack("{s:I}", "until", (json_int_t)ladder_rest_ends(act->db, act->now)));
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

bool club_ladder_game_ended(Act *act, const Result *result, Id timed_out, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(act, result->contest_id, error);
    if (!ladder)
        return false;
    db_challenge_end(act->db, result->game);
    LadderStep step = step_of(result);
    take_step(act, ladder, &step);
    for (int i = 0; i < result->seats; i++)
        club_rung_let_go(act, ladder, result->seat[i].member);
    rest(act, ladder, timed_out);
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

bool club_ladder_game_corrected(Act *act, const Result *result, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(act, result->contest_id, error);
    if (!ladder)
        return false;
    replay(act->db, ladder->id);
    for (int i = 0; i < result->seats; i++) { /* a timeout that no longer loses rests nobody */
        json_auto_t *rung = db_rung(act->db, ladder->id, result->seat[i].member);
        if (result->seat[i].place <= 1 && field_int(rung, "rested") == result->ended)
            db_rung_rested(act->db, ladder->id, result->seat[i].member, 0);
    }
    return true;
}
