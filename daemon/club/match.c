#include "daemon/club/match.h"

#include "daemon/club/notify.h"
#include "daemon/model/head_to_head.h"
#include "daemon/model/plan.h"
#include "db/match.h"

bool match_check(const GamePlan *plan, int length, GError **error)
{
    if (length != 2 && length != 4 && length != 6)
        return refuse(error, REFUSED_BY_RULES, "match.length", NULL);
    return plan->seats == 2 || refuse(error, REFUSED_BY_RULES, "match.two_players", NULL);
}

static Id start_next_game(WriteTx *tx, const json_t *match, GError **error)
{
    size_t played = json_array_size(json_object_get(match, "games"));
    GamePlan plan = planned_from(match);
    plan.seats = 2;
    plan.contest = CONTEST_MATCH;
    plan.contest_id = field_int(match, "id");
    plan.members[played % 2] = field_int(match, "first");
    plan.members[1 - played % 2] = field_int(match, "second");
    return club_start(tx, &plan, error);
}

Id club_match_start(WriteTx *tx, const GamePlan *plan, int length, GError **error)
{
    Id id = db_match_add(tx->db, plan->kind, plan->options, plan->clock, length, plan->members,
                         tx->now);
    json_auto_t *match = db_match(tx->db, id);
    return match ? start_next_game(tx, match, error) : 0;
}

static void mail_result(WriteTx *tx, const json_t *match, Id member, Id opponent)
{
    int mine = match_halves(match, member), theirs = match_halves(match, opponent);
    json_auto_t *data =
        json_pack("{s:O, s:o, s:o, s:o, s:b, s:b}", "match", json_object_get(match, "id"), "title",
                  game_kind_title(game_kind_find(field_text(match, "kind"), NULL)), "mine",
                  points_from_halves(mine), "theirs", points_from_halves(theirs), "won",
                  mine > theirs, "lost", mine < theirs);
    club_notify(tx, &(Notification){member, "match-over", .data = data});
}

bool club_match_go_on(WriteTx *tx, Id id, GError **error)
{
    json_auto_t *match = db_match(tx->db, id);
    const json_t *games = json_object_get(match, "games");
    size_t played = json_array_size(games);
    if (field_int(match, "ended") || !field_text(json_array_get(games, played - 1), "ending"))
        return true;
    if (!field_int(match, "given_up_by") && (gint64)played < field_int(match, "length"))
        return start_next_game(tx, match, error) != 0;
    db_match_end(tx->db, id, tx->now);
    mail_result(tx, match, field_int(match, "first"), field_int(match, "second"));
    mail_result(tx, match, field_int(match, "second"), field_int(match, "first"));
    return true;
}

bool club_match_give_up(WriteTx *tx, Id id, Id member, GError **error)
{
    json_auto_t *match = db_match(tx->db, id);
    if (!match)
        return refuse(error, REFUSED_NOT_FOUND, "match.not_found", NULL);
    if (member != field_int(match, "first") && member != field_int(match, "second"))
        return refuse(error, REFUSED_FORBIDDEN, "match.not_a_player", NULL);
    if (field_int(match, "ended"))
        return refuse(error, REFUSED_TOO_LATE, "match.over", NULL);
    if (!field_int(match, "given_up_by"))
        db_match_give_up(tx->db, id, member);
    return true;
}
