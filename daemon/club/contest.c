#include "daemon/club/contest.h"

#include "daemon/club/invitation.h"
#include "daemon/club/match.h"
#include "daemon/club/tournament.h"
#include "db/match.h"
#include "db/tournament.h"

bool club_contest_game_settled(WriteTx *tx, const GameRow *game, GError **error)
{
    if (game->contest == CONTEST_TOURNAMENT)
        return club_tournament_go_on(tx, game->contest_id, error);
    return game->contest != CONTEST_MATCH || club_match_go_on(tx, game->contest_id, error);
}

bool club_contest_result_corrected(WriteTx *tx, const Result *result, GError **error)
{
    return result->contest != CONTEST_TOURNAMENT ||
           club_tournament_go_on(tx, result->contest_id, error);
}

bool club_contests_withdraw_member(WriteTx *tx, Id member, GError **error)
{
    if (member != tx->member && !write_needs_organiser(tx, error))
        return false;
    club_invitations_refuse_all(tx, member);
    g_autoptr(GArray) matches = db_matches_running(tx->db, member);
    EACH_OF(Id, match, matches)
        if (!club_match_give_up(tx, *match, member, error))
            return false;
    g_autoptr(GArray) tournaments = db_tournaments_entered(tx->db, member);
    EACH_OF(Id, tournament, tournaments)
        if (!club_tournament_withdraw(tx, *tournament, member, error))
            return false;
    return true;
}
