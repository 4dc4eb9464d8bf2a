#include "daemon/club/match.h"

#include "daemon/club/notify.h"
#include "daemon/model/match.h"
#include "daemon/model/plan.h"

bool match_check(const GamePlan *plan, int length, GError **error)
{
    if (length != 2 && length != 4 && length != 6)
        return refuse(error, REFUSED_BY_RULES, "match.length", NULL);
    return plan->seats == 2 || refuse(error, REFUSED_BY_RULES, "match.two_players", NULL);
}

static Id start_next_game(WriteTx *tx, const Match *match, GError **error)
{
    GamePlan plan = plan_for_contest(&match->terms, CONTEST_MATCH, match->id);
    for (guint i = 0; i < 2; i++)
        plan.members[i] = match->member[(i + match->games->len) % 2];
    return club_start(tx, &plan, error);
}

Id club_match_start(WriteTx *tx, const GameTerms *terms, int length, bool on_points,
                    const Id members[2], GError **error)
{
    g_autoptr(Match) match =
        db_match(tx->db, db_match_add(tx->db, terms, length, on_points, members, tx->now));
    return match ? start_next_game(tx, match, error) : 0;
}

static void notify_result(WriteTx *tx, const Match *match, Id member, Id opponent)
{
    MatchScore mine = match_score(match, member), theirs = match_score(match, opponent);
    int lead = match_lead(mine, theirs);
    json_auto_t *data =
        json_pack("{s:I, s:o, s:o, s:o, s:b, s:b, s:b, s:b}", "match", (json_int_t)match->id,
                  "title", game_kind_title(game_kind_find(match->terms.kind, NULL)), "mine",
                  points_from_halves(mine.halves), "theirs", points_from_halves(theirs.halves),
                  "won", lead > 0, "lost", lead < 0, "on_points", match->on_points, "by_forfeits",
                  mine.forfeits != theirs.forfeits);
    club_notify(tx, &(Notification){member, "match-over", .data = data});
}

bool club_match_go_on(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Match) match = db_match(tx->db, id);
    guint played = match ? match->games->len : 0;
    if (!played || match->ended || !g_array_index(match->games, HeadToHead, played - 1).ending)
        return true;
    if (!match->given_up_by && (int)played < match->length)
        return start_next_game(tx, match, error) != 0;
    db_match_end(tx->db, id, tx->now);
    notify_result(tx, match, match->member[0], match->member[1]);
    notify_result(tx, match, match->member[1], match->member[0]);
    return true;
}

bool club_match_give_up(WriteTx *tx, Id id, Id member, GError **error)
{
    g_autoptr(Match) match = match_load(tx->db, id, error);
    if (!match)
        return false;
    if (member != match->member[0] && member != match->member[1])
        return refuse(error, REFUSED_FORBIDDEN, "match.not_a_player", NULL);
    if (match->ended)
        return refuse(error, REFUSED_TOO_LATE, "match.over", NULL);
    if (!match->given_up_by)
        db_match_give_up(tx->db, id, member);
    return true;
}
