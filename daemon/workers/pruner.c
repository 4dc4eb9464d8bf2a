/* Nobody may be reading the Maildir that stands in for SMTP, so old mail is cleared from it. */
#include "daemon/base/log.h"
#include "daemon/mail/transport/maildir.h"
#include "daemon/store/worker.h"

enum { MAIL_KEPT = 30 * DAY };

typedef struct {
    Club *club;
    gint64 next_look; /* in monotonic time */
} Pruner;

static void *start(Club *club)
{
    return g_memdup2(&(Pruner){club}, sizeof(Pruner));
}

static bool work(void *data)
{
    Pruner *pruner = data;
    if (g_get_monotonic_time() < pruner->next_look)
        return false;
    pruner->next_look = g_get_monotonic_time() + G_TIME_SPAN_DAY;
    g_autofree char *folder = club_path(pruner->club, CLUB_MAILBOX);
    g_autoptr(GError) error = NULL;
    if (!maildir_prune(folder, club_now(pruner->club) - MAIL_KEPT, &error))
        log_event("%s", error->message);
    return false;
}

const Worker worker_pruner = {start, work, .finish = g_free};
