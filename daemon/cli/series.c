#include "daemon/cli/series.h"

#include <stdatomic.h>

#include "daemon/base/progress.h"

enum { PROGRESS_EVERY = 200 * G_TIME_SPAN_MILLISECOND };

typedef struct {
    const Selfplay *selfplay;
    gint64 games, began;
    uint64_t *fingerprints;
    _Atomic gint64 taken, played;
    GAsyncQueue *tallies; /* each job hands in its own when no game is left */
} Work;

static void *play_games(void *data)
{
    Work *work = data;
    Tally tally = {0};
    for (gint64 number; (number = work->taken++) < work->games; work->played++) {
        uint64_t fingerprint = selfplay_game(work->selfplay, number, &tally, NULL);
        if (number < SERIES_COMPARED)
            work->fingerprints[number] = fingerprint;
    }
    g_async_queue_push(work->tallies, g_memdup2(&tally, sizeof tally));
    return NULL;
}

static void show_progress(const Work *work)
{
    progress_show_in("games", "Playing", work->played, work->games);
}

static Tally collect(const Work *work, guint jobs)
{
    Tally sum = {0};
    while (jobs) {
        g_autofree Tally *part = g_async_queue_timeout_pop(work->tallies, PROGRESS_EVERY);
        if (part) {
            tally_add(&sum, part);
            jobs--;
        }
        show_progress(work);
    }
    return sum;
}

static gint64 count_repeats(uint64_t *fingerprints, gint64 count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (gint64 i = 0; i < count; i++)
        g_hash_table_add(seen, &fingerprints[i]);
    return count - g_hash_table_size(seen);
}

static void join(void *thread)
{
    g_thread_join(thread);
}

Series series_play(const Selfplay *selfplay, gint64 games, int jobs)
{
    gint64 compared = MIN(games, SERIES_COMPARED);
    g_autofree uint64_t *fingerprints = g_new(uint64_t, compared);
    g_autoptr(GAsyncQueue) tallies = g_async_queue_new();
    Work work = {selfplay, games, g_get_monotonic_time(), fingerprints, .tallies = tallies};
    g_autoptr(GPtrArray) threads = g_ptr_array_new_with_free_func(join);
    show_progress(&work);
    while (threads->len < MIN(jobs, games))
        g_ptr_array_add(threads, g_thread_new("selfplay", play_games, &work));
    Tally tally = collect(&work, threads->len);
    double seconds = (double)(g_get_monotonic_time() - work.began) / G_TIME_SPAN_SECOND;
    return (Series){tally, count_repeats(fingerprints, compared), seconds};
}
