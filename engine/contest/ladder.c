#include "engine/contest/ladder.h"

GArray *ladder_order_new(void)
{
    return g_array_new(false, false, sizeof(gint64));
}

int ladder_rung(const GArray *order, gint64 player)
{
    for (guint i = 0; i < order->len; i++)
        if (g_array_index(order, gint64, i) == player)
            return (int)i + 1;
    return 0;
}

Shift ladder_joining(const GArray *order, gint64 player)
{
    return (Shift){0, ladder_rung(order, player) ? 0 : (int)order->len + 1};
}

Shift ladder_leaving(const GArray *order, gint64 player)
{
    return (Shift){ladder_rung(order, player), 0};
}

Shift ladder_winning(const GArray *order, gint64 winner, gint64 loser)
{
    Shift shift = {ladder_rung(order, winner), ladder_rung(order, loser)};
    return shift.to && shift.to < shift.from ? shift : (Shift){0};
}

void ladder_shift(GArray *order, gint64 player, Shift shift)
{
    int room = (int)order->len + !shift.from;
    if (shift.from != ladder_rung(order, player) || shift.to < 0 || shift.to > room)
        return;
    if (shift.from)
        g_array_remove_index(order, (guint)shift.from - 1);
    if (shift.to)
        g_array_insert_val(order, (guint)shift.to - 1, player);
}

int ladder_highest_in_reach(const LadderRules *rules, int rung)
{
    int reach = MAX(rules->reach, rung * rules->reach_percent / 100);
    return MAX(rung - reach, 1);
}

static ChallengeBarKind bar_by_rungs(const LadderRules *rules, int challenger, int defender)
{
    if (!challenger || !defender)
        return challenger ? DEFENDER_OFF : CHALLENGER_OFF;
    if (defender >= challenger)
        return DEFENDER_NOT_ABOVE;
    return defender < ladder_highest_in_reach(rules, challenger) ? DEFENDER_OUT_OF_REACH
                                                                 : CHALLENGE_ALLOWED;
}

static ChallengeBarKind bar_without_date(const Challenge *challenge)
{
    if (challenge->playing)
        return PAIR_PLAYING;
    if (challenge->challenger.leaving || challenge->defender.leaving)
        return challenge->challenger.leaving ? CHALLENGER_LEAVING : DEFENDER_LEAVING;
    if (challenge->challenger.resting || challenge->defender.resting)
        return challenge->challenger.resting ? CHALLENGER_RESTING : DEFENDER_RESTING;
    return CHALLENGE_ALLOWED;
}

static ChallengeBar bar_with_date(const LadderRules *rules, const Challenge *challenge, gint64 now)
{
    const ChallengeBar bars[] = {
        {CHALLENGER_AWAY, challenge->challenger.away_until},
        {DEFENDER_AWAY, challenge->defender.away_until},
        {PAIR_WAITING, challenge->last_ended ? challenge->last_ended + rules->pair_wait : 0}};
    ChallengeBar last = {CHALLENGE_ALLOWED};
    for (size_t i = 0; i < G_N_ELEMENTS(bars); i++)
        if (bars[i].until > MAX(now, last.until))
            last = bars[i];
    return last;
}

ChallengeBar ladder_bar(const LadderRules *rules, const Challenge *challenge, gint64 now)
{
    ChallengeBar bar = {bar_by_rungs(rules, challenge->challenger.rung, challenge->defender.rung)};
    if (!bar.kind)
        bar.kind = bar_without_date(challenge);
    if (!bar.kind)
        bar = bar_with_date(rules, challenge, now);
    if (!bar.kind && challenge->challenger.out >= rules->most_out)
        bar.kind = CHALLENGER_FULL;
    if (!bar.kind && challenge->defender.in >= rules->most_in)
        bar.kind = DEFENDER_FULL;
    return bar;
}
