#include "daemon/base/log.h"

#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

/* A reader of the log that has stalled must not stall the club, so such a line is dropped. */
static bool write_line(const char *text)
{
    char stamp[32];
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&(time_t){time(NULL)}, &parts));
    g_autoptr(GString) line = g_string_append(g_string_new(stamp), text);
    for (char *letter = line->str; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';
    g_string_append_c(g_string_truncate(line, PIPE_BUF - 1), '\n');

    static GMutex lock;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return poll(&(struct pollfd){STDERR_FILENO, POLLOUT}, 1, 0) == 1 &&
           write(STDERR_FILENO, line->str, line->len) > 0;
}

void log_event(const char *format, ...)
{
    static atomic_int dropped;
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    if (!write_line(text)) {
        dropped++;
        return;
    }
    int lost = atomic_exchange(&dropped, 0);
    g_autofree char *notice = lost ? g_strdup_printf("%d lines were not logged", lost) : NULL;
    if (notice && !write_line(notice))
        dropped += lost;
}
