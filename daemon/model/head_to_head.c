#include "daemon/model/head_to_head.h"

bool head_to_head_counts(const json_t *game)
{
    return field_int(game, "first_place") != 0;
}

int head_to_head_halves(const json_t *game, Id member)
{
    if (!head_to_head_counts(game))
        return 0;
    gint64 first = field_int(game, "first_place"), second = field_int(game, "second_place");
    if (first == second)
        return 1;
    return (first < second) == (field_int(game, "first") == member) ? 2 : 0;
}

int match_halves(const json_t *match, Id member)
{
    const json_t *games = json_object_get(match, "games");
    Id quitter = field_int(match, "given_up_by");
    int unplayed = (int)field_int(match, "length") - (int)json_array_size(games);
    int halves = quitter && quitter != member ? 2 * unplayed : 0;
    EACH_ITEM(game, games)
        halves += head_to_head_halves(game, member);
    return halves;
}

json_t *points_from_halves(int halves)
{
    return halves % 2 ? json_real(halves / 2.0) : json_integer(halves / 2);
}
