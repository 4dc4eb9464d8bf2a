#include "engine/qwirkle/guess.h"

#include <math.h>

/* Odds are whole numbers, of which this one means even. The highest keeps their sum in an int. */
enum { EVEN_ODDS = 1000, HIGHEST_ODDS = 200 * EVEN_ODDS };

void qwirkle_table_before(const Common *common, Table *before)
{
    const Table *table = &common->table;
    memset(before, 0, sizeof *before);
    for (Square square = table->area.least; area_holds(table->area, square);
         square = area_next(table->area, square)) {
        Tile tile = table_tile(table, square);
        if (tile == NO_TILE || turn_tile_at(&common->last.turn, square) != NO_TILE)
            continue;
        Turn single = {TURN_PLACE};
        qwirkle_turn_add(&single, tile, square);
        qwirkle_table_place(before, &single);
    }
}

Hand qwirkle_any_kept(const QwirkleView *view, Rng *rng)
{
    Tile unseen[ALL_COPIES];
    int count = 0;
    for (int tile = 0; tile < TILES; tile++)
        for (int copies = qwirkle_unseen(view, (Tile)tile); copies > 0; copies--)
            unseen[count++] = (Tile)tile;
    Hand kept = {0};
    while (count && kept.count < view->common.last.kept) {
        int at = rng_below(rng, count);
        qwirkle_hand_add(&kept, unseen[at]);
        unseen[at] = unseen[--count];
    }
    return kept;
}

void qwirkle_guesses_make(Guesses *guesses, const QwirkleView *view, int count, Rng *rng)
{
    const Common *common = &view->common;
    guesses->count = 0;
    if (!common->last.kept || common->last.seat == view->seat ||
        common->left[common->last.seat - 1])
        return;
    Table before;
    qwirkle_table_before(common, &before);
    for (int sum = 0; guesses->count < MIN(count, MOST_GUESSES); guesses->count++) {
        Hand kept = guesses->kept[guesses->count] = qwirkle_any_kept(view, rng);
        Features features;
        qwirkle_features_kept(common, &before, &kept, &features);
        double odds =
            EVEN_ODDS * exp((double)qwirkle_weigh(&features, QWIRKLE_WEIGHTS.kept) / WEIGHT_UNIT);
        sum += (int)lround(CLAMP(odds, 1, HIGHEST_ODDS));
        guesses->odds_so_far[guesses->count] = sum;
    }
}

void qwirkle_guess(const Guesses *guesses, const QwirkleView *view, Rng *rng, QwirkleState *state)
{
    if (!guesses->count) {
        qwirkle_sample(view, rng, state);
        return;
    }
    int lot = rng_below(rng, guesses->odds_so_far[guesses->count - 1]), at = 0;
    while (guesses->odds_so_far[at] <= lot)
        at++;
    qwirkle_sample_with(view, &guesses->kept[at], rng, state);
}
