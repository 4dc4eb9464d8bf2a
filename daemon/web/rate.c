#include "daemon/web/rate.h"

enum { MOST_CALLERS = 20000 };

struct Rates {
    GMutex lock;
    GHashTable *counts;
    Time began;
};

Rates *rates_new(void)
{
    Rates *rates = g_new0(Rates, 1);
    g_mutex_init(&rates->lock);
    rates->counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return rates;
}

void rates_free(Rates *rates)
{
    g_hash_table_unref(rates->counts);
    g_mutex_clear(&rates->lock);
    g_free(rates);
}

guint rates_count(Rates *rates, const char *who, Time now)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&rates->lock);
    if (now < rates->began || now >= rates->began + MINUTE ||
        g_hash_table_size(rates->counts) >= MOST_CALLERS) {
        g_hash_table_remove_all(rates->counts);
        rates->began = now;
    }
    guint *count = g_hash_table_lookup(rates->counts, who);
    if (!count)
        g_hash_table_insert(rates->counts, g_strdup(who), count = g_new0(guint, 1));
    return ++*count;
}
