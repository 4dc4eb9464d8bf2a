/* Tells ThreadSanitizer what GLib's locks, queues and once-initialisers promise. They use futexes
 * inside a library that it can't see into. The linker sends our own calls here (rules.mk). */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

static void note_locked(GMutex *mutex)
{
    __tsan_mutex_pre_lock(mutex, 0);
    __tsan_mutex_post_lock(mutex, 0, 0);
}

static void note_unlocking(GMutex *mutex)
{
    __tsan_mutex_pre_unlock(mutex, 0);
    __tsan_mutex_post_unlock(mutex, 0);
}

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    note_locked(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    note_unlocking(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *cond, GMutex *mutex)
{
    note_unlocking(mutex);
    __real_g_cond_wait(cond, mutex);
    note_locked(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *cond, GMutex *mutex, gint64 until)
{
    note_unlocking(mutex);
    gboolean signalled = __real_g_cond_wait_until(cond, mutex, until);
    note_locked(mutex);
    return signalled;
}

WRAP(gboolean, g_once_init_enter, void *location)
{
    gboolean first = __real_g_once_init_enter(location);
    __tsan_acquire(location);
    return first;
}

WRAP(void, g_once_init_leave, void *location, gsize value)
{
    __tsan_release(location);
    __real_g_once_init_leave(location, value);
}

void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

/* A queue allocates and frees its links under a lock that we never see, so what it does inside is
 * not watched. The order goes with the item, not with the queue, so that it hides no other race. */
static void enter_queue(void *given)
{
    if (given)
        __tsan_release(given);
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
}

static void *leave_queue(void *taken)
{
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
    if (taken)
        __tsan_acquire(taken);
    return taken;
}

WRAP(void, g_async_queue_push, GAsyncQueue *queue, void *item)
{
    enter_queue(item);
    __real_g_async_queue_push(queue, item);
    leave_queue(NULL);
}

WRAP(void, g_async_queue_push_front, GAsyncQueue *queue, void *item)
{
    enter_queue(item);
    __real_g_async_queue_push_front(queue, item);
    leave_queue(NULL);
}

WRAP(void *, g_async_queue_pop, GAsyncQueue *queue)
{
    enter_queue(NULL);
    return leave_queue(__real_g_async_queue_pop(queue));
}

WRAP(void *, g_async_queue_try_pop, GAsyncQueue *queue)
{
    enter_queue(NULL);
    return leave_queue(__real_g_async_queue_try_pop(queue));
}

/* GMime reads each Date header back into a time zone, which GLib shares between threads under a
 * lock that we never see. Made before any thread and never freed, it is only read. */
__attribute__((constructor)) static void keep_the_zone_of_dates(void)
{
    g_time_zone_new_offset(0);
}

gint64 shim_hurried_time(void);
gint64 shim_hurried_time(void)
{
    return g_get_monotonic_time() * 30;
}
