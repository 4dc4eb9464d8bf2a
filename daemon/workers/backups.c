#include "daemon/core/backup.h"
#include "daemon/core/log.h"
#include "daemon/core/worker.h"

typedef struct {
    Club *club;
    gint64 next_look; /* in monotonic time */
} Backups;

static gint64 after(gint64 seconds)
{
    return g_get_monotonic_time() + seconds * G_USEC_PER_SEC;
}

static void *start(Club *club)
{
    if (!club->settings->backup.keep || club->demo)
        return NULL;
    /* Not at once: a daemon that has just come back has mail to catch up on. */
    return g_memdup2(&(Backups){club, after(MINUTE)}, sizeof(Backups));
}

static bool work(void *data)
{
    Backups *backups = data;
    if (after(0) < backups->next_look)
        return false;
    g_autoptr(GError) error = NULL;
    if (!backup_daily(backups->club, &error))
        log_event("no daily backup: %s", error->message);
    backups->next_look = after(HOUR);
    return false;
}

const Worker worker_backups = {start, work, .finish = g_free};
