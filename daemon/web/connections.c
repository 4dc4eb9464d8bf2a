#include "daemon/web/connections.h"

#include <stdatomic.h>
#include <sys/socket.h>

#define NEVER G_MAXINT64

enum { FRESH_FOR = 2 * G_USEC_PER_SEC };

struct Connection {
    Connections *all;
    int socket;
    bool cut;
    _Atomic Stage stage;
    _Atomic gint64 reached, deadline; /* in monotonic time */
};

struct Connections {
    GMutex lock;
    GCond ending;
    bool ended;
    GPtrArray *open; /* those that were cut are no longer in it */
    GThread *watch;
};

/* Its own thread then finds it closed, and cleans up. */
static void cut(Connections *all, guint index)
{
    Connection *connection = g_ptr_array_remove_index_fast(all->open, index);
    connection->cut = true;
    shutdown(connection->socket, SHUT_RDWR);
}

static gint64 deadline_at(const Connections *all, guint index)
{
    return ((Connection *)all->open->pdata[index])->deadline;
}

static void *watch(void *data)
{
    Connections *all = data;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&all->lock);
    while (!all->ended) {
        gint64 now = g_get_monotonic_time();
        for (guint i = all->open->len; i-- > 0;)
            if (deadline_at(all, i) < now)
                cut(all, i);
        g_cond_wait_until(&all->ending, &all->lock, now + G_USEC_PER_SEC);
    }
    return NULL;
}

Connections *connections_new(void)
{
    Connections *all = g_new0(Connections, 1);
    g_mutex_init(&all->lock);
    g_cond_init(&all->ending);
    all->open = g_ptr_array_new();
    all->watch = g_thread_new("connections", watch, all);
    return all;
}

void connections_free(Connections *all)
{
    g_mutex_lock(&all->lock);
    all->ended = true;
    g_cond_signal(&all->ending);
    g_mutex_unlock(&all->lock);
    g_thread_join(all->watch);
    g_ptr_array_unref(all->open);
    g_cond_clear(&all->ending);
    g_mutex_clear(&all->lock);
    g_free(all);
}

/* When all places are taken, the connection with the lowest priority is closed. Slow bodies and
 * answers have later deadlines than a newcomer, so by deadline alone a crowd of them would stay
 * while newcomers pushed each other out. */
static gint64 priority(const Connections *all, guint index, gint64 now)
{
    const Connection *connection = all->open->pdata[index];
    gint64 reached = connection->reached, deadline = connection->deadline;
    bool fresh = deadline != NEVER && now - reached < FRESH_FOR;
    return fresh ? reached + NEVER / 2 : deadline;
}

static void close_lowest(Connections *all)
{
    gint64 now = g_get_monotonic_time();
    guint lowest = 0;
    for (guint i = 1; i < all->open->len; i++)
        if (priority(all, i, now) < priority(all, lowest, now))
            lowest = i;
    if (deadline_at(all, lowest) != NEVER)
        cut(all, lowest);
}

Connection *connection_opened(Connections *all, int socket)
{
    Connection *connection = g_new0(Connection, 1);
    connection->all = all;
    connection->socket = socket;
    connection_reached(connection, STAGE_HEADERS);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&all->lock);
    if (all->open->len >= MOST_CONNECTIONS)
        close_lowest(all);
    g_ptr_array_add(all->open, connection);
    return connection;
}

void connection_closed(Connection *connection)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&connection->all->lock);
    if (!connection->cut)
        g_ptr_array_remove_fast(connection->all->open, connection);
    g_free(connection);
}

void connection_reached(Connection *connection, Stage stage)
{
    static const gint64 SECONDS[] = {[STAGE_HEADERS] = HEADER_SECONDS,
                                     [STAGE_BODY] = BODY_SECONDS,
                                     [STAGE_ANSWER] = ANSWER_SECONDS};
    gint64 now = g_get_monotonic_time();
    connection->stage = stage;
    connection->reached = now;
    connection->deadline = stage == STAGE_HANDLING ? NEVER : now + SECONDS[stage] * G_USEC_PER_SEC;
}

void connection_received(Connection *connection, gsize bytes)
{
    /* The deadline is capped, so that a client can't send fast and then stall for long. */
    gint64 earned = connection->deadline + (gint64)bytes * G_USEC_PER_SEC / BODY_BYTES_A_SECOND;
    connection->deadline = MIN(earned, g_get_monotonic_time() + 2 * BODY_SECONDS * G_USEC_PER_SEC);
}

void connection_sends_file(Connection *connection, guint64 bytes)
{
    connection->deadline += (gint64)(bytes / BODY_BYTES_A_SECOND) * G_USEC_PER_SEC;
}

guint connections_open(Connections *all)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&all->lock);
    return all->open->len;
}

static bool any_under_way(Connections *all)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&all->lock);
    for (guint i = 0; i < all->open->len; i++)
        if (((Connection *)all->open->pdata[i])->stage != STAGE_HEADERS)
            return true;
    return false;
}

void connections_drain(Connections *all, int seconds)
{
    gint64 until = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC;
    while (any_under_way(all) && g_get_monotonic_time() < until)
        g_usleep(G_USEC_PER_SEC / 100);
}
