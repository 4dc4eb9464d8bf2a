/* For LD_PRELOAD: records what a disk would hold after a power cut. See PowerCut in disks.py.
 *
 * Syncing a file in the folder POWER_CLUB copies it to POWER_DISK/synced. Syncing that folder drops
 * the copies of removed files. Before and after each sync a byte is added to POWER_DISK/steps. Once
 * that is as long as POWER_DISK/limit the power is off, and a process dies at its next step. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *club_path;
static int club, disk, synced, steps;

static off_t size_of(const char *name)
{
    struct stat status = {0};
    fstatat(disk, name, &status, 0);
    return status.st_size;
}

/* Also at exit, so that no command reports success after the cut. */
__attribute__((destructor)) static void die_if_off(void)
{
    if (size_of("steps") >= size_of("limit"))
        kill(getpid(), SIGKILL);
}

__attribute__((constructor)) static void start(void)
{
    const char *disk_path = getenv("POWER_DISK");
    club_path = getenv("POWER_CLUB");
    if (!disk_path || !club_path)
        abort();
    club = open(club_path, O_RDONLY | O_CLOEXEC);
    disk = open(disk_path, O_RDONLY | O_CLOEXEC);
    flock(disk, LOCK_SH); /* by which the test waits for every process to be gone */
    die_if_off();
    synced = openat(disk, "synced", O_RDONLY | O_CLOEXEC);
    steps = openat(disk, "steps", O_WRONLY | O_APPEND | O_CLOEXEC);
    unsetenv("LD_PRELOAD"); /* the child that parses a mail stores nothing */
}

static void step(void)
{
    if (write(steps, ".", 1) != 1)
        abort();
    die_if_off();
}

/* It reads through `fd`, since closing another descriptor would drop SQLite's locks. */
static void keep(int fd, const char *name)
{
    char draft[32];
    snprintf(draft, sizeof draft, "draft-%d", gettid());
    int copy = openat(disk, draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    ssize_t copied = 1;
    for (off_t offset = 0; copied > 0;)
        copied = sendfile(copy, fd, &offset, 1 << 24);
    close(copy);
    if (copied < 0 || renameat(disk, draft, synced, name) != 0)
        abort();
}

static void forget_removed_files(void)
{
    DIR *copies = fdopendir(openat(disk, "synced", O_RDONLY | O_CLOEXEC));
    if (!copies)
        abort();
    for (const struct dirent *entry; (entry = readdir(copies));)
        if (faccessat(club, entry->d_name, F_OK, 0) != 0)
            unlinkat(synced, entry->d_name, 0);
    closedir(copies);
}

int fsync(int fd)
{
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    size_t length = strlen(club_path);
    if (readlink(link, path, sizeof path - 1) < 0 || strncmp(path, club_path, length) != 0)
        return 0;
    const char *rest = path + length;
    step();
    if (!*rest)
        forget_removed_files();
    else if (strrchr(rest, '/') == rest && strstr(rest, "/turnpost.db") &&
             !size_of("ignores-syncs"))
        keep(fd, rest + 1);
    step();
    return 0;
}

int fdatasync(int fildes)
{
    return fsync(fildes);
}
