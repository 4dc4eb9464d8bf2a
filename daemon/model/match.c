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

int match_halves(const Match *match, Id member)
{
    int unplayed = match->length - (int)match->games->len;
    int halves = match->given_up_by && match->given_up_by != member ? 2 * unplayed : 0;
    EACH_OF(HeadToHead, game, match->games)
        halves += head_to_head_halves(game, member);
    return halves;
}

json_t *points_from_halves(int halves)
{
    return halves % 2 ? json_real(halves / 2.0) : json_integer(halves / 2);
}
