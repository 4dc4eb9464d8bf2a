#include "daemon/store/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/store/backup.h"
#include "db/downtime.h"
#include "db/migrate.h"

enum { LARGEST_BATCH = 64, LOCK_TIMEOUT_SECONDS = 5 };

/* A thread whose changes wait for the commit. */
typedef struct Waiter {
    struct Waiter *next;
    sem_t done;
    char *failure;
} Waiter;

struct Writer {
    const Club *club;
    Db *db;
    /* Before SQLite 3.51.3, a checkpoint that races another process's commit can corrupt the
     * database. So every process holds this file's lock from BEGIN until COMMIT has returned. */
    int lock_file;
    GMutex mutex;      /* held from writer_enter to writer_leave */
    atomic_int queued; /* threads that wait for the mutex */
    Waiter *batch;
    int batch_size;
    Waiter *finished; /* to be woken when the mutex is released */

    atomic_bool limited_waiting;
    bool lock_timed_out;        /* the last wait for the lock file failed */
    _Atomic Time failing_since; /* the first failure that is not yet stored as downtime, or 0 */
    Time failure_in_batch;      /* what the open transaction stores of that */

    GMutex commits_mutex;
    GCond commits_changed;
    guint commits;
};

static int open_lock_file(const Club *club, GError **error)
{
    g_autofree char *path = club_path(club, "write.lock");
    int lock_file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock_file < 0)
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(errno), "cannot open %s: %s", path,
                    g_strerror(errno));
    return lock_file;
}

static void lock_file_blocking(int lock_file)
{
    while (flock(lock_file, LOCK_EX) != 0 && errno == EINTR)
        continue;
}

/* Once a wait has failed, the threads in the queue fail at once instead of each waiting in turn. */
static bool take_file_lock(Writer *writer)
{
    if (!writer->limited_waiting) {
        lock_file_blocking(writer->lock_file);
        return true;
    }
    gint64 timeout = writer->lock_timed_out ? 0 : LOCK_TIMEOUT_SECONDS * G_USEC_PER_SEC;
    gint64 until = g_get_monotonic_time() + timeout;
    while ((writer->lock_timed_out = flock(writer->lock_file, LOCK_EX | LOCK_NB) != 0) &&
           g_get_monotonic_time() < until)
        g_usleep(500);
    return !writer->lock_timed_out;
}

static bool open_database(Writer *writer, const Club *club, GError **error)
{
    g_autofree char *path = club_path(club, CLUB_DATABASE);
    lock_file_blocking(writer->lock_file);
    writer->db = db_open(path, DB_READ_WRITE, error);
    g_auto(GStrv) scripts = db_migrations();
    bool ready = writer->db && db_migrate(writer->db, scripts,
                                          &(Precaution){backup_before_migration, club}, error);
    if (writer->db && !ready)
        g_prefix_error(error, "%s: ", path);
    flock(writer->lock_file, LOCK_UN);
    return ready;
}

Writer *writer_open(const Club *club, GError **error)
{
    int lock_file = open_lock_file(club, error);
    if (lock_file < 0)
        return NULL;
    Writer *writer = g_new0(Writer, 1);
    writer->lock_file = lock_file;
    writer->club = club;
    g_mutex_init(&writer->mutex);
    g_mutex_init(&writer->commits_mutex);
    g_cond_init(&writer->commits_changed);
    if (!open_database(writer, club, error))
        g_clear_pointer(&writer, writer_close);
    return writer;
}

void writer_close(Writer *writer)
{
    /* Closing may checkpoint. If another process is stuck with the lock, the log is left as it is.
     */
    if (!take_file_lock(writer) && writer->db)
        db_keep_log(writer->db);
    g_clear_pointer(&writer->db, db_close);
    close(writer->lock_file);
    g_mutex_clear(&writer->mutex);
    g_mutex_clear(&writer->commits_mutex);
    g_cond_clear(&writer->commits_changed);
    g_free(writer);
}

bool writer_run_alone(const Club *club, bool (*job)(Db *db))
{
    int lock_file = open_lock_file(club, NULL);
    if (lock_file < 0)
        return false;
    lock_file_blocking(lock_file);
    g_autofree char *path = club_path(club, CLUB_DATABASE);
    Db *db = db_open(path, DB_READ_WRITE, NULL);
    bool done = db && job(db);
    g_clear_pointer(&db, db_close);
    flock(lock_file, LOCK_UN); /* a child that is just starting may share the file */
    close(lock_file);
    return done;
}

static void acquire_connection(Writer *writer)
{
    writer->queued++;
    g_mutex_lock(&writer->mutex);
    writer->queued--;
}

static void note_failure_at(Writer *writer, Time time)
{
    atomic_compare_exchange_strong(&writer->failing_since, &(Time){0}, time);
}

void writer_note_failure(Writer *writer)
{
    note_failure_at(writer, club_now(writer->club));
}

void writer_limit_waiting(Writer *writer)
{
    writer->limited_waiting = true;
}

/* Mail servers and providers wait about as long as they have been failing, up to four hours. */
gint64 sender_retry_time(gint64 seconds_of_trouble)
{
    return CLAMP(seconds_of_trouble, 15 * MINUTE, 4 * HOUR);
}

/* This comes first in a transaction, so that clocks are credited before any timeout is judged. */
static void store_downtime(Writer *writer, Time waited_since)
{
    Time now = club_now(writer->club);
    if (now - waited_since > 1)
        db_downtime_cover(writer->db, DOWNTIME_STORAGE, waited_since, now);
    writer->failure_in_batch = atomic_exchange(&writer->failing_since, 0);
    if (!writer->failure_in_batch)
        return;
    Time since = MIN(writer->failure_in_batch, now);
    since = db_downtime_cover(writer->db, DOWNTIME_STORAGE, since, now);
    db_downtime_cover(writer->db, DOWNTIME_STORAGE, since, now + sender_retry_time(now - since));
}

static void begin_transaction(Writer *writer)
{
    Time asked = club_now(writer->club);
    if (!take_file_lock(writer)) {
        note_failure_at(writer, asked);
        db_fail_because(writer->db,
                        "another turnpost process holds write.lock; is a command suspended?");
    }
    db_begin_writing(writer->db);
    store_downtime(writer, asked);
}

/* Commits, or after any failure rolls back. */
static void finish_batch(Writer *writer)
{
    db_commit(writer->db);
    db_rollback(writer->db);
    flock(writer->lock_file, LOCK_UN);
    if (db_failure(writer->db))
        writer->failing_since =
            writer->failure_in_batch ? writer->failure_in_batch : club_now(writer->club);
    while (writer->batch) {
        Waiter *waiter = writer->batch;
        writer->batch = waiter->next;
        waiter->failure = g_strdup(db_failure(writer->db));
        waiter->next = writer->finished;
        writer->finished = waiter;
    }
    db_forget_failure(writer->db);
    writer->batch_size = 0;
}

static void end_savepoint(Writer *writer, Waiter *waiter, bool keep)
{
    if (keep)
        db_savepoint_keep(writer->db);
    else
        db_savepoint_undo(writer->db);
    waiter->next = writer->batch;
    writer->batch = waiter;
    /* A failure may have cost the whole transaction, so it fails the whole batch. */
    if (db_failure(writer->db) || ++writer->batch_size == LARGEST_BATCH)
        finish_batch(writer);
}

/* If no other thread is waiting to add to the batch, this one commits it. */
static void release_connection(Writer *writer)
{
    if (writer->batch && !writer->queued)
        finish_batch(writer);
    Waiter *waiter = g_steal_pointer(&writer->finished);
    g_mutex_unlock(&writer->mutex);

    bool stored = false;
    for (const Waiter *each = waiter; each; each = each->next)
        stored |= !each->failure;
    if (waiter)
        sem_post(&waiter->done);
    if (stored)
        writer_wake(writer);
}

/* Each waiter wakes the next, so that the thread that committed has only one to wake. */
static char *wait_for_commit(Waiter *me)
{
    while (sem_wait(&me->done) != 0)
        continue;
    sem_destroy(&me->done);
    if (me->next)
        sem_post(&me->next->done);
    return me->failure;
}

Db *writer_enter(Writer *writer)
{
    acquire_connection(writer);
    if (!writer->batch)
        begin_transaction(writer);
    db_savepoint(writer->db);
    return writer->db;
}

char *writer_leave(Writer *writer, bool keep)
{
    Waiter me = {0};
    sem_init(&me.done, 0, 0);
    end_savepoint(writer, &me, keep);
    release_connection(writer);
    return wait_for_commit(
        &me); /* NOLINT(clang-analyzer-core.StackAddressEscape): it has left the lists */
}

guint writer_await_commit(Writer *writer, guint seen, gint64 microseconds)
{
    gint64 until = g_get_monotonic_time() + microseconds;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&writer->commits_mutex);
    while (writer->commits == seen &&
           g_cond_wait_until(&writer->commits_changed, &writer->commits_mutex, until))
        continue;
    return writer->commits;
}

void writer_wake(Writer *writer)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&writer->commits_mutex);
    writer->commits++;
    g_cond_broadcast(&writer->commits_changed);
}
