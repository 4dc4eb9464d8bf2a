#include "daemon/transfer/desk_backup.h"

#include <glib/gstdio.h>

#include "daemon/base/log.h"
#include "daemon/store/backup.h"

static bool has_fresh_one(const GPtrArray *files)
{
    Time now = g_get_real_time() / G_USEC_PER_SEC;
    for (guint i = 0; i < files->len; i++) {
        const BackupFile *file = files->pdata[i];
        if (file->readable && ABS(now - file->written) < MINUTE)
            return true;
    }
    return false;
}

static int newest_first(const void *a, const void *b)
{
    const BackupFile *first = *(BackupFile *const *)a, *second = *(BackupFile *const *)b;
    return (first->written < second->written) - (first->written > second->written);
}

/* `earlier` doesn't hold the new one, so that stays whatever the clock says. */
static void remove_oldest(GPtrArray *earlier)
{
    g_ptr_array_sort(earlier, newest_first);
    int kept = 1;
    for (guint i = 0; i < earlier->len; i++) {
        const BackupFile *file = earlier->pdata[i];
        if (file->readable && ++kept > DESK_BACKUPS_KEPT)
            g_unlink(file->path);
    }
}

DeskBackup desk_backup_make(const Club *club, GError **error)
{
    static GMutex one_at_a_time;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&one_at_a_time);
    g_free(backup_folder(club));
    g_autoptr(GPtrArray) earlier = backup_files(club->folder, "desk-*.db");
    if (has_fresh_one(earlier))
        return DESK_BACKUP_TOO_SOON;
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(club_now(club));
    g_autofree char *stem = g_date_time_format(now, "desk-%F-%H%M%S");
    g_autofree char *path = backup_free_path(club->folder, stem);
    if (!backup_write(club, path, error))
        return DESK_BACKUP_FAILED;
    remove_oldest(earlier);
    log_event("made the backup %s", path);
    return DESK_BACKUP_MADE;
}
