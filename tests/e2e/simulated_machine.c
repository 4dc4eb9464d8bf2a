/* For LD_PRELOAD: a machine whose clocks and disk a test controls. See simulated_machine.py.
 *
 * The test changes the Controls in the file named by MACHINE_CONTROLS. After it has skipped some
 * time, it writes a byte to the pipe MACHINE_PIPE, and all timed waits look at the clock again. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

typedef enum { DISK_WELL, DISK_FULL, DISK_FAILS_WRITES, DISK_FAILS_SYNCS } Disk;

typedef struct {
    _Atomic gint64 skipped; /* seconds, added to the system clock and the monotonic one */
    _Atomic gint64 jump;    /* seconds, added to the system clock only */
    _Atomic gint64 disk;
    _Atomic gint64 failures; /* counts the calls that met a fault */
} Controls;

static Controls unmapped, *controls = &unmapped;
static dev_t club_device;
static int wake_pipe;

static gboolean (*real_wait_until)(GCond *, GMutex *, gint64);
static GMutex waiting_lock;
static GSList *waiting; /* the GCond of each timed wait */

static void *wake_waiters(void *unused)
{
    for (char byte = 0; read(wake_pipe, &byte, 1) == 1;) {
        g_mutex_lock(&waiting_lock);
        for (GSList *each = waiting; each; each = each->next)
            g_cond_broadcast(each->data);
        g_mutex_unlock(&waiting_lock);
    }
    return NULL;
}

__attribute__((constructor)) static void start(void)
{
    int fd = open(g_getenv("MACHINE_CONTROLS"), O_RDWR | O_CLOEXEC);
    struct stat status = {0};
    if (fd < 0 || fstat(fd, &status) != 0)
        g_error("MACHINE_CONTROLS must name a file");
    club_device = status.st_dev;
    controls = mmap(NULL, sizeof *controls, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    wake_pipe = (int)g_ascii_strtoll(g_getenv("MACHINE_PIPE"), NULL, 10);
    real_wait_until = dlsym(RTLD_NEXT, "g_cond_wait_until");
    g_unsetenv("LD_PRELOAD"); /* the child that parses a mail needs no clock or disk */
}

/* The thread starts at the first wait, so that it inherits the signals that the daemon blocks. */
gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    static GThread *waker;
    g_mutex_lock(&waiting_lock);
    if (!waker)
        waker = g_thread_new("waker", wake_waiters, NULL);
    GSList link = {cond, waiting};
    waiting = &link;
    g_mutex_unlock(&waiting_lock);

    real_wait_until(cond, mutex, end_time);

    g_mutex_lock(&waiting_lock);
    waiting = g_slist_remove_link(waiting, &link);
    g_mutex_unlock(&waiting_lock);
    return g_get_monotonic_time() < end_time; /* NOLINT(clang-analyzer-core.StackAddressEscape) */
}

void g_usleep(gulong microseconds)
{
    GMutex mutex = {0};
    GCond never = {0};
    gint64 until = g_get_monotonic_time() + (gint64)microseconds;
    g_mutex_lock(&mutex);
    while (g_cond_wait_until(&never, &mutex, until))
        continue;
    g_mutex_unlock(&mutex);
}

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    int result = (int)syscall(SYS_clock_gettime, clock_id, tp);
    if (clock_id == CLOCK_MONOTONIC || clock_id == CLOCK_BOOTTIME)
        tp->tv_sec += controls->skipped;
    if (clock_id == CLOCK_REALTIME) {
        gint64 jump = controls->jump;
        tp->tv_sec += controls->skipped + jump;
        if (jump)
            controls->failures++;
    }
    return result;
}

int gettimeofday(struct timeval *tv, void *tz)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    *tv = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

time_t time(time_t *timer)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    if (timer)
        *timer = now.tv_sec;
    return now.tv_sec;
}

static int fail(int cause)
{
    controls->failures++;
    errno = cause;
    return -1;
}

/* The errno for a write, or 0. On a full disk a file can still be overwritten, as the write-ahead
 * log usually is. The log on stderr is spared, since a failed test shows it. */
static int write_error(int fd, off_t offset, size_t size)
{
    gint64 disk = controls->disk;
    struct stat status = {0};
    if ((disk != DISK_FULL && disk != DISK_FAILS_WRITES) || fd == STDERR_FILENO ||
        fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || status.st_dev != club_device)
        return 0;
    if (disk == DISK_FAILS_WRITES)
        return EIO;
    off_t start = offset < 0 ? lseek(fd, 0, SEEK_CUR) : offset;
    return start + (off_t)size > status.st_size ? ENOSPC : 0;
}

ssize_t write(int fd, const void *buf, size_t n)
{
    int cause = write_error(fd, -1, n);
    return cause ? fail(cause) : syscall(SYS_write, fd, buf, n);
}

ssize_t pwrite64(int fd, const void *buf, size_t n, off64_t offset)
{
    int cause = write_error(fd, offset, n);
    return cause ? fail(cause) : syscall(SYS_pwrite64, fd, buf, n, offset);
}

/* This machine never loses power, so a sync that succeeds has nothing to do. */
int fsync(int fd)
{
    return controls->disk == DISK_FAILS_SYNCS ? fail(EIO) : 0;
}

int fdatasync(int fildes)
{
    return fsync(fildes);
}

/* Only counts the times that the lock was taken already. */
int flock(int fd, int operation)
{
    if (syscall(SYS_flock, fd, operation | LOCK_NB) == 0)
        return 0;
    controls->failures++;
    return (int)syscall(SYS_flock, fd, operation);
}
