#include "daemon/model/ladder.h"

#include "daemon/model/club_rules.h"
#include "daemon/model/table_result.h"
#include "db/leave.h"
#include "db/member.h"

Ladder *ladder_load(Db *db, Id id, GError **error)
{
    Ladder *ladder = db_ladder(db, id);
    if (!ladder)
        refuse(error, REFUSED_NOT_FOUND, "ladder.not_found", NULL);
    return ladder;
}

LadderRules ladder_rules(Db *db)
{
    return (LadderRules){club_rule(db, RULE_LADDER_REACH), club_rule(db, RULE_LADDER_REACH_PERCENT),
                         club_rule(db, RULE_LADDER_OUT), club_rule(db, RULE_LADDER_IN),
                         (gint64)club_rule(db, RULE_LADDER_PAIR_DAYS) * DAY};
}

Time ladder_rest_ends(Db *db, Time rested)
{
    return rested + (Time)club_rule(db, RULE_LADDER_REST_DAYS) * DAY;
}

static Climber climber(Db *db, Id ladder, Id member, Time now)
{
    Rung rung = db_rung(db, ladder, member);
    Climber climber = {rung.rung, rung.leaving, rung.rested, db_leave_until(db, member, now),
                       .in = rung.challenged};
    g_autoptr(GArray) defenders = db_challenges_out(db, ladder, member);
    EACH_OF(Id, defender, defenders)
        climber.out += !db_leave_until(db, *defender, now);
    return climber;
}

static bool refuse_challenge(ChallengeBar bar, const LadderRules *rules, const Challenge *challenge,
                             const char *name, GError **error)
{
    static const char *const CODES[] = {
        [CHALLENGER_OFF] = "ladder.you_off",       [DEFENDER_OFF] = "ladder.off",
        [DEFENDER_NOT_ABOVE] = "ladder.not_above", [DEFENDER_OUT_OF_REACH] = "ladder.out_of_reach",
        [PAIR_PLAYING] = "ladder.playing",         [CHALLENGER_LEAVING] = "ladder.you_leaving",
        [DEFENDER_LEAVING] = "ladder.leaving",     [CHALLENGER_RESTING] = "ladder.you_resting",
        [DEFENDER_RESTING] = "ladder.resting",     [CHALLENGER_AWAY] = "ladder.you_away",
        [DEFENDER_AWAY] = "ladder.away",           [PAIR_WAITING] = "ladder.too_soon",
        [CHALLENGER_FULL] = "ladder.you_full",     [DEFENDER_FULL] = "ladder.full"};
    return refuse(error, REFUSED_BY_RULES, CODES[bar.kind], "{s:s?, s:I, s:i, s:i}", "name", name,
                  "until", (json_int_t)bar.until, "highest",
                  ladder_highest_in_reach(rules, challenge->challenger.rung), "count",
                  bar.kind == CHALLENGER_FULL ? challenge->challenger.out : challenge->defender.in);
}

bool ladder_check_open(const Ladder *ladder, GError **error)
{
    return !ladder->closed || refuse(error, REFUSED_BY_RULES, "ladder.closed", NULL);
}

static Challenge challenge_between(Db *db, Id ladder, Id challenger, Id defender, Time now)
{
    LastChallenge last = db_last_challenge(db, ladder, challenger, defender);
    Time at_table = db_last_table_challenge(db, ladder, challenger, defender);
    return (Challenge){climber(db, ladder, challenger, now), climber(db, ladder, defender, now),
                       last.first && !last.ended, MAX(last.ended, at_table)};
}

bool ladder_allows(Db *db, const Ladder *ladder, Id challenger, Id defender, Time now,
                   GError **error)
{
    if (!ladder_check_open(ladder, error))
        return false;
    Challenge challenge = challenge_between(db, ladder->id, challenger, defender, now);
    LadderRules rules = ladder_rules(db);
    ChallengeBar bar = ladder_bar(&rules, &challenge, now);
    if (!bar.kind)
        return true;
    g_autoptr(Member) member = db_member(db, defender);
    return refuse_challenge(bar, &rules, &challenge, member ? member->name : NULL, error);
}

static bool check_table_game(const Ladder *ladder, const TableResultRow *row, GError **error)
{
    if (!ladder->table_results)
        return refuse(error, REFUSED_BY_RULES, "ladder.table.not_taken", NULL);
    if (!g_str_equal(row->kind, ladder->terms.kind) || row->seats != 2 ||
        table_result_is_for_learning(row))
        return refuse(error, REFUSED_BY_RULES, "ladder.table.other_game", NULL);
    return seat_of_member(row->seat, row->seats, row->entered_by) ||
           refuse(error, REFUSED_BY_RULES, "ladder.table.not_a_player", NULL);
}

bool ladder_allows_table_result(Db *db, const TableResultRow *row, GError **error)
{
    static const char *const CODES[] = {[CHALLENGER_OFF] = "ladder.table.off",
                                        [DEFENDER_OFF] = "ladder.table.off",
                                        [DEFENDER_OUT_OF_REACH] = "ladder.table.out_of_reach",
                                        [PAIR_PLAYING] = "ladder.table.playing",
                                        [PAIR_WAITING] = "ladder.table.too_soon"};
    g_autoptr(Ladder) ladder = ladder_load(db, row->ladder, error);
    if (!ladder || !ladder_check_open(ladder, error) || !check_table_game(ladder, row, error))
        return false;
    Id one = row->seat[0].member, other = row->seat[1].member;
    bool one_is_lower = db_rung(db, ladder->id, one).rung > db_rung(db, ladder->id, other).rung;
    Challenge challenge = challenge_between(db, ladder->id, one_is_lower ? one : other,
                                            one_is_lower ? other : one, row->played);
    /* Rest, leave and the number of running games guard against a game that one didn't ask for.
     * These two chose to play, so only their rungs and their earlier games matter. */
    challenge.challenger = (Climber){challenge.challenger.rung};
    challenge.defender = (Climber){challenge.defender.rung};
    LadderRules rules = ladder_rules(db);
    rules.most_out = rules.most_in = 1;
    ChallengeBar bar = ladder_bar(&rules, &challenge, row->played);
    return !bar.kind || refuse(error, REFUSED_BY_RULES, CODES[bar.kind], "{s:I, s:i, s:i}", "until",
                               (json_int_t)bar.until, "rung", challenge.challenger.rung, "highest",
                               ladder_highest_in_reach(&rules, challenge.challenger.rung));
}

static Shift shift_of(const GArray *order, const LadderStep *step)
{
    if (step->kind == STEP_JOIN)
        return ladder_joining(order, step->member);
    if (step->kind == STEP_RESULT)
        return ladder_winning(order, step->member, step->loser);
    return ladder_leaving(order, step->member); /* the end of a season has no member */
}

LadderStep ladder_step_take(GArray *order, const LadderStep *step)
{
    Shift shift = shift_of(order, step);
    ladder_shift(order, step->member, shift);
    LadderStep taken = *step;
    taken.from = shift.from;
    taken.to = shift.to;
    taken.standing = step->kind == STEP_SEASON ? json_array() : NULL;
    for (guint i = 0; taken.standing && i < order->len; i++)
        json_array_append_new(taken.standing, json_integer(g_array_index(order, Id, i)));
    return taken;
}

bool ladder_steps_agree(const LadderStep *a, const LadderStep *b)
{
    return a->from == b->from && a->to == b->to &&
           (a->standing == b->standing || json_equal(a->standing, b->standing));
}
