#include "daemon/store/worker.h"

#include "daemon/store/writer.h"

#define LISTED(name) extern const Worker worker_##name;
#include "workers.inc"
#undef LISTED

static const struct {
    const char *name;
    const Worker *worker;
} WORKERS[] = {
#define LISTED(name) {#name, &worker_##name},
#include "workers.inc"
};

/* So that a stream of commits doesn't wake every worker for each. */
enum { REST_MICROSECONDS = 20000 };

/* A mail that is cut off on its way may come twice, so a stop lets the work in hand end first. */
enum { GRACE_SECONDS = 3 };

typedef struct {
    Workers *all;
    const Worker *worker;
    void *data;
    GThread *thread;
} Running;

struct Workers {
    Club *club;
    atomic_bool stopping;
    atomic_int at_work;
    Running running[G_N_ELEMENTS(WORKERS)];
};

static void *run(void *data)
{
    Running *running = data;
    Writer *writer = running->all->club->writer;
    for (;;) {
        guint seen = writer_await_commit(writer, 0, 0);
        if (running->all->stopping)
            break;
        if (running->worker->work(running->data))
            continue;
        g_usleep(REST_MICROSECONDS);
        writer_await_commit(writer, seen, G_USEC_PER_SEC);
    }
    running->all->at_work--;
    return NULL;
}

Workers *workers_start(Club *club)
{
    Workers *workers = g_new0(Workers, 1);
    workers->club = club;
    for (size_t i = 0; i < G_N_ELEMENTS(WORKERS); i++) {
        const Worker *worker = WORKERS[i].worker;
        Running *running = &workers->running[i];
        *running = (Running){workers, worker, worker->start ? worker->start(club) : club};
        if (!running->data)
            continue;
        workers->at_work++;
        running->thread = g_thread_new(WORKERS[i].name, run, running);
    }
    return workers;
}

static void ask_to_stop(Workers *workers)
{
    workers->stopping = true;
    writer_wake(workers->club->writer);
    gint64 until = g_get_monotonic_time() + GRACE_SECONDS * G_USEC_PER_SEC;
    while (workers->at_work && g_get_monotonic_time() < until)
        g_usleep(G_USEC_PER_SEC / 200);
}

void workers_stop(Workers *workers)
{
    ask_to_stop(workers);
    for (size_t i = 0; i < G_N_ELEMENTS(WORKERS); i++) {
        Running *running = &workers->running[i];
        if (!running->thread)
            continue;
        if (running->worker->interrupt)
            running->worker->interrupt(running->data);
        g_thread_join(running->thread);
        if (running->worker->finish)
            running->worker->finish(running->data);
    }
    g_free(workers);
}
