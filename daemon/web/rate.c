#include "daemon/web/rate.h"

#include <gio/gio.h>
#include <string.h>

enum { MOST_CALLERS = 20000, NETWORK_BYTES = 8 };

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

/* One household has a whole IPv6 network, and can use a new address for each request. */
static char *caller_of(const char *who)
{
    g_autoptr(GInetAddress) address = strchr(who, ':') ? g_inet_address_new_from_string(who) : NULL;
    /* An IPv4 address written as IPv6 ends in dots, and all of those lie in one network. */
    if (!address || strchr(who, '.'))
        return g_strdup(who);
    return g_base64_encode(g_inet_address_to_bytes(address), NETWORK_BYTES);
}

guint rates_count(Rates *rates, const char *who, Time now)
{
    g_autofree char *caller = caller_of(who);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&rates->lock);
    if (now < rates->began || now >= rates->began + MINUTE ||
        g_hash_table_size(rates->counts) >= MOST_CALLERS) {
        g_hash_table_remove_all(rates->counts);
        rates->began = now;
    }
    guint *count = g_hash_table_lookup(rates->counts, caller);
    if (!count)
        g_hash_table_insert(rates->counts, g_steal_pointer(&caller), count = g_new0(guint, 1));
    return ++*count;
}
