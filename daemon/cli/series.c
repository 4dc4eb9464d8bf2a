#include "daemon/cli/series.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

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

static double seconds_since(gint64 began)
{
    return (double)(g_get_monotonic_time() - began) / G_TIME_SPAN_SECOND;
}

static void show_progress(const Work *work)
{
    gint64 played = work->played;
    fprintf(stderr, "\r%" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " games", played, work->games);
    if (played)
        fprintf(stderr, ", about %.0f s to go",
                seconds_since(work->began) * (double)(work->games - played) / (double)played);
    fputs("\033[K", stderr);
}

static Tally collect(const Work *work, guint jobs)
{
    bool on_terminal = isatty(STDERR_FILENO);
    Tally sum = {0};
    while (jobs) {
        if (on_terminal)
            show_progress(work);
        g_autofree Tally *part = g_async_queue_timeout_pop(work->tallies, PROGRESS_EVERY);
        if (part) {
            tally_add(&sum, part);
            jobs--;
        }
    }
    if (on_terminal)
        fputs("\r\033[K", stderr);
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
    while (threads->len < MIN(jobs, games))
        g_ptr_array_add(threads, g_thread_new("selfplay", play_games, &work));
    Tally tally = collect(&work, threads->len);
    double seconds = seconds_since(work.began);
    return (Series){tally, count_repeats(fingerprints, compared), seconds};
}
