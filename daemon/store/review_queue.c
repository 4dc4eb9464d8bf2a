#include "daemon/store/review_queue.h"

struct ReviewQueue {
    GMutex lock;
    GArray *games; /* of Id; a few dozen at most */
};

ReviewQueue *review_queue_new(void)
{
    ReviewQueue *queue = g_new0(ReviewQueue, 1);
    g_mutex_init(&queue->lock);
    queue->games = g_array_new(false, false, sizeof(Id));
    return queue;
}

void review_queue_free(ReviewQueue *queue)
{
    g_mutex_clear(&queue->lock);
    g_array_unref(queue->games);
    g_free(queue);
}

bool review_queue_add(ReviewQueue *queue, Id game, guint most)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&queue->lock);
    if (queue->games->len >= most)
        return false;
    for (guint i = 0; i < queue->games->len; i++)
        if (g_array_index(queue->games, Id, i) == game)
            return false;
    g_array_append_val(queue->games, game);
    return true;
}

Id review_queue_first(ReviewQueue *queue)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&queue->lock);
    return queue->games->len ? g_array_index(queue->games, Id, 0) : 0;
}

void review_queue_done(ReviewQueue *queue)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&queue->lock);
    g_array_remove_index(queue->games, 0);
}
