#include "daemon/base/progress.h"

#include <stdio.h>
#include <unistd.h>

/* An estimate from less than this would be wild. */
enum { ESTIMATE_AFTER = G_USEC_PER_SEC };

void progress_show_in(const char *unit, const char *doing, gint64 done, gint64 total)
{
    static gint64 next, began, done_by_then;
    gint64 now = g_get_monotonic_time();
    if ((done < total && now < next) || !isatty(STDERR_FILENO))
        return;
    if (!next) {
        began = now;
        done_by_then = done;
    }
    next = done < total ? now + G_USEC_PER_SEC / 10 : 0;
    fputs("\r\033[K", stderr);
    if (done >= total)
        return;
    fprintf(stderr, "%s: %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT "%s%s (%d%%)", doing, done,
            total, *unit ? " " : "", unit, (int)(100 * done / total));
    if (done > done_by_then && now - began >= ESTIMATE_AFTER)
        fprintf(stderr, ", about %.0f s to go",
                (double)(now - began) / G_USEC_PER_SEC * (double)(total - done) /
                    (double)(done - done_by_then));
}

void progress_show(const char *doing, gint64 done, gint64 total)
{
    progress_show_in("", doing, done, total);
}
