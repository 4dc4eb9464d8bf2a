#include "daemon/mail/parse/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "engine/refusal.h"

gint64 incoming_limit(IncomingFormat format)
{
    return format == INCOMING_RAW ? INCOMING_MAX_MESSAGE : INCOMING_MAX_WEBHOOK;
}

bool spool_fits(gint64 size, IncomingFormat format, GError **error)
{
    return size <= incoming_limit(format) ||
           refuse(error, REFUSED_TOO_LARGE, "incoming.too_large", "{s:i}", "megabytes",
                  INCOMING_MAX_MESSAGE >> 20);
}

bool spool_failed(int cause, GError **error)
{
    return refuse(error, REFUSED_CANNOT_STORE, "incoming.try_later", "{s:s}", "cause",
                  g_strerror(cause));
}

bool spool_write(int fd, const char *bytes, size_t size, GError **error)
{
    while (size) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes, size));
        if (written < 0)
            return spool_failed(errno, error);
        bytes += written;
        size -= written;
    }
    return true;
}

int incoming_spool_new(GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "turnpost-mail-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        spool_failed(errno, error);
    else
        unlink(path);
    return fd;
}

static bool copy(int from, int to, IncomingFormat format, GError **error)
{
    char piece[32 * 1024];
    for (gint64 size = 0;;) {
        ssize_t got = TEMP_FAILURE_RETRY(read(from, piece, sizeof piece));
        if (got <= 0)
            return got == 0 || spool_failed(errno, error);
        size += got;
        if (!spool_fits(size, format, error) || !spool_write(to, piece, got, error))
            return false;
    }
}

int incoming_spool(int from, IncomingFormat format, GError **error)
{
    int fd = incoming_spool_new(error);
    if (fd < 0 || copy(from, fd, format, error))
        return fd;
    close(fd);
    return -1;
}
