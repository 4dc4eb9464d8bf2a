/* Makes the daily backup, and looks for damage in the database. */
#include "daemon/base/log.h"
#include "daemon/store/club.h"
#include "daemon/store/damage.h"
#include "daemon/store/worker.h"
#include "daemon/transfer/daily_backup.h"

/* A backup is due when the date has changed, but whatever the system clock does, these many seconds
 * lie between two. */
enum { SHORTEST_GAP = 12 * HOUR, LONGEST_GAP = 25 * HOUR };

/* All times are monotonic. */
typedef struct {
    Club *club;
    atomic_bool stop;
    gint64 next_try, earliest, latest;
    gint64 retry; /* seconds until the next try after a failure */
    gint64 next_check, earliest_check;
    guint damage_met; /* db_damage_count at the last check */
    bool damaged;
} Backups;

static gint64 after(gint64 seconds)
{
    return g_get_monotonic_time() + seconds * G_USEC_PER_SEC;
}

static void *start(Club *club)
{
    if (club->demo)
        return NULL;
    /* No backup at once: a daemon that has just come back has mail to catch up on. A small database
     * was read whole before the daemon started. */
    Backups backups = {club, .next_try = after(MINUTE), .latest = after(LONGEST_GAP),
                       .retry = MINUTE,
                       .next_check = after(damage_check_is_quick(club->folder) ? DAY : 0)};
    return g_memdup2(&backups, sizeof backups);
}

/* Reads every page: daily, and when a statement has met damage. */
static void look_for_damage(Backups *backups)
{
    bool suspect = db_damage_count() != backups->damage_met;
    if (backups->damaged || after(0) < (suspect ? backups->earliest_check : backups->next_check))
        return;
    Club *club = backups->club;
    backups->damage_met = db_damage_count();
    g_autofree char *damage = damage_find(club->folder, READ_ALL, &backups->stop);
    backups->next_check = after(DAY);
    backups->earliest_check = after(suspect ? HOUR : 0);
    if (!damage)
        return;
    backups->damaged = true;
    g_autofree char *advice = damage_advice(club->folder, false);
    g_autofree char *report = g_strdup_printf("%s. %s", damage, advice);
    g_strdelimit(report, "\n", ' ');
    log_event("%s", report);
    alarm_set(club, ALARM_DAMAGE, report);
}

static bool is_due(const Backups *backups)
{
    return after(0) >= backups->latest ||
           (after(0) >= backups->earliest && !daily_backup_is_todays(backups->club));
}

static void back_up(Backups *backups)
{
    g_autoptr(GError) error = NULL;
    if (daily_backup_make(backups->club, &backups->stop, &error)) {
        alarm_set(backups->club, ALARM_BACKUP, NULL);
        backups->earliest = after(SHORTEST_GAP);
        backups->latest = after(LONGEST_GAP);
        backups->retry = MINUTE;
    } else if (!backups->stop) {
        backups->next_try = after(backups->retry);
        backups->latest = 0;
        if (backups->retry == MINUTE)
            backups->next_check = 0; /* damage may be the cause */
        backups->retry = MIN(2 * backups->retry, HOUR);
        alarm_set(backups->club, ALARM_BACKUP, error->message);
        log_event("no daily backup: %s", error->message);
    }
}

static bool work(void *data)
{
    Backups *backups = data;
    look_for_damage(backups);
    if (!backups->club->settings->backup.keep || after(0) < backups->next_try)
        return false;
    backups->next_try = after(HOUR);
    if (is_due(backups))
        back_up(backups);
    return false;
}

static void interrupt(void *data)
{
    ((Backups *)data)->stop = true;
}

const Worker worker_backups = {start, work, interrupt, g_free};
