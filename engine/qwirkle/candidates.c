#include "engine/qwirkle/candidates.h"

#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/rows.h"

/* These come from a regression of later scores on the tiles kept, over greedy games; the first
 * was then set by matches. */
enum { KEPT_TILE = -1, KEPT_TWICE = -7 };
/* By how many tiles of one family are kept: if a Qwirkle of it can still be made, and if not. */
static const int KEPT_FAMILY[2][FULL_HAND + 1] = {{0, 1, 7, 18, 36, 60, 90},
                                                  {0, 0, 2, 13, 24, 30, 30}};

/* Turns with the same tiles and points are often alike, so each next one ranks this much lower. */
enum { ANOTHER_ALIKE = -5, ALIKE_SLOTS = 1021 };

/* About how much more these tiles will score later than as many fresh ones from the bag. */
static int kept_worth(const Table *table, const Hand *kept)
{
    TileSet tiles = hand_set(kept);
    int worth = KEPT_TILE * kept->count + KEPT_TWICE * (kept->count - tiles_count(tiles));
    for (int i = 0; i < FAMILIES; i++) {
        bool spoilt = tile_family(i) & table->used_up;
        worth += KEPT_FAMILY[spoilt][tiles_count(tiles & tile_family(i))];
    }
    return worth;
}

static Hand kept_after(const Hand *hand, const Turn *turn)
{
    Hand kept = *hand;
    for (int i = 0; i < turn->count; i++)
        qwirkle_hand_take(&kept, turn->tiles[i]);
    return kept;
}

int qwirkle_rank_candidate(Candidate *list, int count, int most, Candidate candidate)
{
    if (count == most && list[count - 1].worth >= candidate.worth)
        return count;
    int at = MIN(count, most - 1);
    for (; at > 0 && list[at - 1].worth < candidate.worth; at--)
        list[at] = list[at - 1];
    list[at] = candidate;
    return MIN(count + 1, most);
}

typedef struct {
    const Common *common;
    const Hand *hand;
    Candidate *best;
    int count, most;
    uint16_t alike[ALIKE_SLOTS];
} Shortlist;

static int count_alike(Shortlist *list, const Turn *turn, int points)
{
    TileSet tiles = 0;
    for (int i = 0; i < turn->count; i++)
        tiles += tile_bit(turn->tiles[i]);
    return list->alike[(tiles << 7 | (TileSet)points) % ALIKE_SLOTS]++;
}

static bool consider(const Turn *turn, int points, void *data)
{
    Shortlist *list = data;
    int worth = POINT * (points + (turn_finishes(list->common, turn) ? FINISH_BONUS : 0));
    if (list->common->in_bag) {
        Hand kept = kept_after(list->hand, turn);
        worth += kept_worth(&list->common->table, &kept) +
                 ANOTHER_ALIKE * count_alike(list, turn, points);
    }
    list->count = qwirkle_rank_candidate(list->best, list->count, list->most,
                                         (Candidate){*turn, points, worth});
    return true;
}

int qwirkle_candidates(const Common *common, const Hand *hand, Candidate *best, int most)
{
    Shortlist list = {common, hand, best, .most = most};
    qwirkle_each_turn(common, hand, consider, &list);
    return list.count;
}

Candidate qwirkle_candidate_of(const Table *table, const Turn *turn)
{
    Rows rows = {0};
    if (turn->kind == TURN_PLACE)
        qwirkle_rows_find(table, turn, &rows);
    return (Candidate){*turn, qwirkle_rows_points(&rows)};
}
