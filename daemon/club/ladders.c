#include "daemon/club/ladders.h"

#include <sodium.h>

#include "daemon/club/owe.h"
#include "daemon/club/rulings.h"
#include "daemon/club/rungs.h"
#include "daemon/core/club_rules.h"
#include "daemon/core/input.h"
#include "db/journal.h"
#include "db/member.h"
#include "db/timer.h"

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

static void log_deed(Act *act, const char *code, const Ladder *ladder, Id member,
                     const char *reason)
{
    json_auto_t *deed =
        phrase(code, "{s:s, s:I}", "ladder", ladder->name, "ends", (json_int_t)ladder->season_ends);
    db_journal_add(act->db, act->member, deed, 0, member, reason, act->now);
}

Id club_ladder_create(Act *act, const char *name, const GamePlan *plan, GError **error)
{
    g_autofree char *tidy = act_needs_organiser(act, error) ? checked_name(name, error) : NULL;
    g_autofree char *clock = plan->clock ? g_strdup(plan->clock) : club_default_clock(act->db);
    Ladder ladder = {0, tidy, (char *)plan->kind, clock, (json_t *)plan->options, act->now};
    GamePlan challenge = plan_of(&ladder);
    if (!tidy || !plan_check(&challenge, error))
        return 0;
    log_deed(act, "ladder.deed.created", &ladder, 0, "");
    return db_ladder_add(act->db, &ladder);
}

static Ladder *organised_ladder(Act *act, Id id, GError **error)
{
    return act_needs_organiser(act, error) ? club_ladder(act, id, error) : NULL;
}

bool club_ladder_change(Act *act, Id id, const char *name, bool closed, GError **error)
{
    g_autoptr(Ladder) ladder = organised_ladder(act, id, error);
    char *tidy = ladder ? checked_name(name, error) : NULL;
    if (!tidy)
        return false;
    g_autofree char *old_name = ladder->name;
    ladder->name = tidy;
    if (!g_str_equal(old_name, tidy))
        log_deed(act, "ladder.deed.renamed", ladder, 0, "");
    if (closed != ladder->closed)
        log_deed(act, closed ? "ladder.deed.closed" : "ladder.deed.opened", ladder, 0, "");
    ladder->closed = closed;
    db_ladder_update(act->db, ladder);
    db_timer_set(act->db, REST_TIMER, id, act->now); /* it stops while a ladder is closed */
    return true;
}

bool club_ladder_set_season(Act *act, Id id, Time ends, GError **error)
{
    g_autoptr(Ladder) ladder = organised_ladder(act, id, error);
    if (!ladder)
        return false;
    if (ends && ends <= act->now)
        return refuse(error, REFUSED_BY_RULES, "ladder.season_past", NULL);
    if (ends == ladder->season_ends)
        return true;
    ladder->season_ends = ends;
    db_ladder_update(act->db, ladder);
    db_timer_set(act->db, SEASON_TIMER, id, ends);
    log_deed(act, ends ? "ladder.deed.season" : "ladder.deed.no_season", ladder, 0, "");
    return true;
}

bool club_ladder_remove(Act *act, Id id, Id member, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(act, reason, error);
    g_autoptr(Ladder) ladder = line ? club_ladder(act, id, error) : NULL;
    json_auto_t *rung = db_rung(act->db, id, member);
    if (!ladder || !rung)
        return ladder != NULL;
    club_rung_step(act, ladder, STEP_REMOVAL, member);
    log_deed(act, "ladder.deed.removed", ladder, member, line);
    club_owe_about_ladder(act, ladder, member, "off-ladder", json_pack("{s:s}", "ruling", line));
    return true;
}

bool club_ladder_join(Act *act, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(act, id, error);
    if (!ladder || !ladder_check_open(ladder, error))
        return false;
    g_autoptr(Member) member = db_member(act->db, act->member);
    if (!member || member->bot || member->standing != STANDING_ACTIVE)
        return refuse(error, REFUSED_FORBIDDEN, "ladder.members_only", NULL);
    json_auto_t *rung = db_rung(act->db, id, act->member);
    if (rung)
        db_rung_leaving(act->db, id, act->member, false);
    else
        club_rung_step(act, ladder, STEP_JOIN, act->member);
    return true;
}

bool club_ladder_leave(Act *act, Id id, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(act, id, error);
    if (!ladder)
        return false;
    db_rung_leaving(act->db, id, act->member, true);
    club_rung_let_go(act, ladder, act->member);
    return true;
}

/* By lot in a pair's first game, and then by turns. */
static bool sits_first(Db *db, Id ladder, Id challenger, Id defender)
{
    json_auto_t *last = db_last_challenge(db, ladder, challenger, defender);
    return last ? field_int(last, "first") == defender : randombytes_uniform(2);
}

Id club_ladder_challenge(Act *act, Id id, Id defender, GError **error)
{
    g_autoptr(Ladder) ladder = club_ladder(act, id, error);
    if (!ladder || !ladder_allows(act->db, ladder, act->member, defender, act->now, error))
        return 0;
    GamePlan plan = plan_of(ladder);
    bool first = sits_first(act->db, id, act->member, defender);
    plan.members[!first] = act->member;
    plan.members[first] = defender;
    Id started = club_start(act, &plan, error);
    g_autoptr(Game) game = started ? game_load(act->db, started, error) : NULL;
    if (!game)
        return 0;
    db_challenge_add(act->db, started, id, act->member, defender);
    if (game->row.ending) /* a given position may leave nothing to play */
        db_challenge_end(act->db, started);
    else
        club_owe(act, &(Owed){defender, "challenged", game, game->row.turn});
    return started;
}

int club_ladders_back(Act *act)
{
    int resting = 0;
    json_auto_t *rungs = db_rungs_of(act->db, act->member);
    EACH_ITEM(rung, rungs) {
        resting += field_flag(rung, "rested");
        db_rung_rested(act->db, field_int(rung, "ladder"), act->member, 0);
    }
    return resting;
}

void club_ladders_drop(Act *act, Id member)
{
    json_auto_t *rungs = db_rungs_of(act->db, member);
    EACH_ITEM(rung, rungs) {
        g_autoptr(Ladder) ladder = club_ladder(act, field_int(rung, "ladder"), NULL);
        if (ladder)
            club_rung_step(act, ladder, STEP_REMOVAL, member);
    }
}
