#include "daemon/model/match.h"

#include "engine/refusal.h"

bool head_to_head_counts(const HeadToHead *game)
{
    return game->place[0] != 0;
}

int head_to_head_halves(const HeadToHead *game, Id member)
{
    if (!head_to_head_counts(game))
        return 0;
    if (game->place[0] == game->place[1])
        return 1;
    return (game->place[0] < game->place[1]) == (game->member[0] == member) ? 2 : 0;
}

Match *match_load(Db *db, Id id, GError **error)
{
    Match *match = db_match(db, id);
    if (!match)
        refuse(error, REFUSED_NOT_FOUND, "match.not_found", NULL);
    return match;
}

static int halves_for_wins(const Match *match, Id member)
{
    int unplayed = match->length - (int)match->games->len;
    int halves = match->given_up_by && match->given_up_by != member ? 2 * unplayed : 0;
    EACH_OF(HeadToHead, game, match->games)
        halves += head_to_head_halves(game, member);
    return halves;
}

static void add_total(MatchScore *score, const HeadToHead *game, Id member)
{
    int seat = game->member[1] == member, mine = game->score[seat], theirs = game->score[!seat];
    bool stopped = game->ending == ENDING_RESIGNED || game->ending == ENDING_TIMEOUT;
    bool forfeited = game->place[seat] > game->place[!seat] && (stopped || mine >= theirs);
    score->forfeits += forfeited;
    score->halves += 2 * (forfeited ? MIN(mine, theirs) : mine);
}

MatchScore match_score(const Match *match, Id member)
{
    if (!match->on_points)
        return (MatchScore){halves_for_wins(match, member)};
    int unplayed = match->length - (int)match->games->len;
    MatchScore score = {.forfeits = match->given_up_by == member ? unplayed : 0};
    EACH_OF(HeadToHead, game, match->games)
        if (head_to_head_counts(game))
            add_total(&score, game, member);
    return score;
}

int match_lead(MatchScore one, MatchScore other)
{
    return one.forfeits != other.forfeits ? other.forfeits - one.forfeits
                                          : one.halves - other.halves;
}

json_t *points_from_halves(int halves)
{
    return halves % 2 ? json_real(halves / 2.0) : json_integer(halves / 2);
}
