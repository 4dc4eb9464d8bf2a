#include "engine/typed/fits.h"

#include <string.h>

void fits_add(Fits *fits, const Move *move, int cost)
{
    if (cost == NO_FIT)
        return;
    int at = 0;
    while (at < fits->count && memcmp(&fits->moves[at], move, sizeof *move) != 0)
        at++;
    at = MIN(at, MOST_FITS);
    if (at < fits->count && fits->costs[at] <= cost)
        return;
    fits->count = MAX(fits->count, at + 1);
    for (; at > 0 && fits->costs[at - 1] > cost; at--) {
        fits->moves[at] = fits->moves[at - 1];
        fits->costs[at] = fits->costs[at - 1];
    }
    fits->moves[at] = *move;
    fits->costs[at] = cost;
}

static int count_within(const Fits *fits, int margin)
{
    int count = 0;
    while (count < fits->count && fits->costs[count] <= fits->costs[0] + margin)
        count++;
    return count;
}

int fits_to_offer(const Fits *fits)
{
    if (fits->gave_up || count_within(fits, 0) > MOST_FITS)
        return MOST_FITS + 1;
    return MIN(count_within(fits, COST_UNUSUAL), MOST_FITS);
}
