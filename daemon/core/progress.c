#include "daemon/core/progress.h"

#include <stdio.h>
#include <unistd.h>

void progress_show(const char *doing, gint64 done, gint64 total)
{
    static gint64 next;
    if ((done < total && g_get_monotonic_time() < next) || !isatty(STDERR_FILENO))
        return;
    next = done < total ? g_get_monotonic_time() + G_USEC_PER_SEC / 10 : 0;
    fputs("\r\033[K", stderr);
    if (done < total)
        fprintf(stderr, "%s: %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " (%d%%)", doing, done,
                total, (int)(100 * done / total));
}
