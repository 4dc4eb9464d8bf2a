/* Two threads add to one number. It shows that the shim vouches for what is safe and no more:
 * "lock" and "queue" are safe, while "nothing" and "two-locks" are races. */
#include <glib.h>
#include <stdatomic.h>

static GMutex locks[2];
static GAsyncQueue *queue;
static const char *guard;
static int total;
static atomic_int finished; /* used relaxed: it makes them take turns without ordering them */

static void *add(void *data)
{
    int me = GPOINTER_TO_INT(data);
    while (atomic_load_explicit(&finished, memory_order_relaxed) != me)
        g_thread_yield();
    void *baton = g_str_equal(guard, "queue") ? g_async_queue_pop(queue) : NULL;
    GMutex *lock = g_str_equal(guard, "lock")        ? &locks[0]
                   : g_str_equal(guard, "two-locks") ? &locks[me]
                                                     : NULL;
    if (lock)
        g_mutex_lock(lock);
    total++;
    if (lock)
        g_mutex_unlock(lock);
    if (baton)
        g_async_queue_push(queue, baton);
    atomic_fetch_add_explicit(&finished, 1, memory_order_relaxed);
    return NULL;
}

int main(int count, char **words)
{
    guard = count > 1 ? words[1] : "nothing";
    queue = g_async_queue_new();
    g_async_queue_push(queue, &total);
    GThread *second = g_thread_new("second", add, GINT_TO_POINTER(1));
    g_thread_join(g_thread_new("first", add, GINT_TO_POINTER(0)));
    g_thread_join(second);
    return total != 2;
}
