#include "engine/kwantum/score.h"

#include "engine/kwantum/names.h"

/* A pair that has a tie. It may be worth nothing. */
typedef struct {
    Tie tie;
    PairScore worth;
} Item;

typedef struct {
    Item at[2 * PIECES];
    int count;
    int total[2];
} Items;

/* Mass comes first, then attraction, then opposition. */
static Items find_items(const Kwantum *game)
{
    Items items = {0};
    Ties ties;
    kwantum_find_ties(&game->rules, &game->table, &ties);
    kwantum_score(&game->rules, &game->table, &ties, items.total);
    for (Tie tie = TIE_BOND; tie < TIES; tie++)
        for (const Pair *pair = ties.pairs; pair < ties.pairs + ties.pair_count; pair++)
            if (pair->tie == tie)
                items.at[items.count++] =
                    (Item){tie, kwantum_pair_score(&game->rules, &game->table, &ties, pair)};
    return items;
}

static Pieces pieces_of(const Item *item)
{
    return only(item->worth.piece) | only(item->worth.other);
}

/* The same tie between the same two pieces, or NULL. */
static const Item *counterpart(const Items *items, const Item *item)
{
    for (const Item *each = items->at; each < items->at + items->count; each++)
        if (each->tie == item->tie && pieces_of(each) == pieces_of(item))
            return each;
    return NULL;
}

static json_t *tell_item(const Item *item)
{
    static const char *const CODES[TIES] = {NULL, "kwantum.score.mass", "kwantum.score.attraction",
                                            "kwantum.score.opposition"};
    PairScore worth = item->worth;
    return phrase(CODES[item->tie], "{s:o, s:o, s:i, s:i}", "piece",
                  kwantum_name_piece(worth.piece), "other", kwantum_name_piece(worth.other), "high",
                  value_of(worth.piece), "low", value_of(worth.other));
}

static json_t *tell_briefly(const Item *item)
{
    static const char *const CODES[TIES] = {NULL, "kwantum.score.brief.mass",
                                            "kwantum.score.brief.attraction",
                                            "kwantum.score.brief.opposition"};
    return phrase(CODES[item->tie], "{s:o, s:o}", "piece", kwantum_name_code(item->worth.piece),
                  "other", kwantum_name_code(item->worth.other));
}

json_t *kwantum_score_items(const Kwantum *game)
{
    Items items = find_items(game);
    json_t *told = json_array();
    for (int seat = 1; seat <= 2; seat++)
        for (const Item *item = items.at; item < items.at + items.count; item++)
            if (item->worth.seat == seat && item->worth.points)
                json_array_append_new(told,
                                      json_pack("{s:i, s:i, s:o}", "seat", seat, "points",
                                                item->worth.points, "reason", tell_item(item)));
    return told;
}

json_t *kwantum_score_key(const Rules *rules)
{
    bool by_spin = rules->variant == VARIANT_SPINFIELD;
    json_t *key = phrase("kwantum.score.key", "{s:o}", "owner",
                         phrase(by_spin ? "kwantum.score.by_spin" : "kwantum.score.by_set", NULL));
    bool needs_bonds = rules->version > 1 && rules->variant != VARIANT_DOMINO;
    return needs_bonds ? phrase("kwantum.score.key.bonded", "{s:o}", "key", key) : key;
}

/* `now` is the counterpart of the lost item on `table`, the one after the move. */
static const char *loss_code(const Item *lost, const Item *now, const Table *table)
{
    if (!now)
        return "kwantum.score.lost.ended";
    if (now->worth.points && now->worth.seat != lost->worth.seat)
        return "kwantum.score.lost.to_other";
    bool same = same_spin(table, lost->worth.piece, lost->worth.other);
    if (lost->tie == TIE_BOND)
        return same ? "kwantum.score.lost.ended" : "kwantum.score.lost.spins_differ";
    return same ? "kwantum.score.lost.same_spin" : "kwantum.score.lost.loose";
}

/* Whether the item scores for `seat`, and `others` has nothing like it. */
static bool differs(const Item *item, int seat, const Items *others)
{
    const Item *other = counterpart(others, item);
    return item->worth.seat == seat && item->worth.points &&
           !(other && other->worth.seat == seat && other->worth.points == item->worth.points);
}

static void add_change(json_t *changes, const Item *item, int points, json_t *reason)
{
    json_array_append_new(changes,
                          json_pack("{s:i, s:o, s:o, s:o}", "points", points, "signed",
                                    json_sprintf("%s%d", points < 0 ? "−" : "+", ABS(points)),
                                    "reason", reason, "brief", tell_briefly(item)));
}

static json_t *find_changes(const Items *was, const Items *now, const Table *table, int seat)
{
    json_t *changes = json_array();
    for (const Item *item = now->at; item < now->at + now->count; item++)
        if (differs(item, seat, was))
            add_change(changes, item, item->worth.points, tell_item(item));
    for (const Item *item = was->at; item < was->at + was->count; item++)
        if (differs(item, seat, now))
            add_change(changes, item, -item->worth.points,
                       phrase(loss_code(item, counterpart(now, item), table), "{s:o}", "item",
                              tell_item(item)));
    return changes;
}

json_t *kwantum_score_account(const Kwantum *before, const Kwantum *after)
{
    Items was = find_items(before), now = find_items(after);
    json_t *account = json_array();
    size_t count = 0;
    for (int seat = 1; seat <= 2; seat++) {
        json_t *changes = find_changes(&was, &now, &after->table, seat);
        count += json_array_size(changes);
        json_array_append_new(account, json_pack("{s:i, s:i, s:i, s:o}", "scorer", seat, "before",
                                                 was.total[seat - 1], "after", now.total[seat - 1],
                                                 "changes", changes));
    }
    if (!count)
        json_array_clear(account);
    return account;
}
