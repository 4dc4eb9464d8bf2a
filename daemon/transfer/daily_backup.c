#include "daemon/transfer/daily_backup.h"

#include <glib/gstdio.h>
#include <string.h>

#include "daemon/base/log.h"
#include "daemon/store/backup.h"
#include "daemon/store/damage.h"
#include "daemon/store/staging.h"
#include "daemon/transfer/inspection.h"
#include "db/note.h"

#define fail(error, ...) (g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, __VA_ARGS__), false)

typedef struct {
    const char *prefix;
    int every; /* of so many backups, one comes this far */
    gint64 kept;
} Tier;

static char *todays_stem(const Club *club)
{
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(club_now(club));
    return g_date_time_format(now, "daily-%F");
}

static const BackupFile *first_of(const GPtrArray *files)
{
    static const BackupFile NONE = {.name = ""};
    return files->len ? files->pdata[0] : &NONE;
}

bool daily_backup_is_todays(const Club *club)
{
    g_autoptr(GPtrArray) files = backup_files(club->folder, "daily-*.db");
    g_autofree char *stem = todays_stem(club);
    return first_of(files)->readable && g_str_has_prefix(first_of(files)->name, stem);
}

Time daily_backup_time(const Club *club)
{
    g_autoptr(GPtrArray) files = backup_files(club->folder, "daily-*.db");
    return first_of(files)->written;
}

static bool give_number(const Club *club, const char *draft, GError **error)
{
    g_autoptr(GPtrArray) files = backup_files(club->folder, "*.db");
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, first_of(files)->number + 1);
    g_autoptr(Db) copy = db_open(draft, DB_READ_WRITE, error);
    if (!copy)
        return false;
    db_note_set(copy, BACKUP_NUMBER_NOTE, number);
    return !db_failure(copy) || fail(error, "cannot write the copy: %s", db_failure(copy));
}

static bool check(const Club *club, const char *draft, atomic_bool *stop, GError **error)
{
    g_autoptr(Db) copy = db_open(draft, DB_READ_ONLY, error);
    if (!copy)
        return false;
    db_stop_when(copy, stop);
    g_autofree char *loss = damage_find_loss(club->folder, copy);
    if (loss)
        return fail(error, "%s", loss);
    db_begin_reading(copy);
    g_auto(Inspection) inspection = inspect_database(copy, false);
    return !inspection.problems->len ||
           fail(error, "the copy failed its check: %s", (char *)inspection.problems->pdata[0]);
}

/* A file that can't be read is neither counted nor removed: it may be readable tomorrow. */
static bool rotate_tier(const Club *club, const Tier *tier, const Tier *next, GError **error)
{
    g_autofree char *pattern = g_strconcat(tier->prefix, "*.db", NULL);
    g_autoptr(GPtrArray) files = backup_files(club->folder, pattern);
    gint64 seen = 0;
    for (guint i = 0; i < files->len; i++) {
        const BackupFile *file = files->pdata[i];
        if (!file->readable || ++seen <= tier->kept)
            continue;
        if (!next || file->number % next->every != 1)
            g_unlink(file->path);
        else if (!backup_file_rename(file, club->folder, strlen(tier->prefix), next->prefix, error))
            return false;
    }
    return true;
}

static bool rotate(const Club *club, GError **error)
{
    const Settings *settings = club->settings;
    const Tier daily = {"daily-", 1, settings->backup.keep},
               weekly = {"weekly-", 7, settings->backup.weekly},
               monthly = {"monthly-", 28, settings->backup.monthly};
    return rotate_tier(club, &daily, &weekly, error) &&
           rotate_tier(club, &weekly, &monthly, error) && rotate_tier(club, &monthly, NULL, error);
}

/* What a crash of the first release left. */
static void remove_partial_files(const char *backups)
{
    g_autoptr(GDir) entries = g_dir_open(backups, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(backups, name, NULL);
        if (g_pattern_match_simple("*.db.partial-*", name))
            g_unlink(path);
    }
}

bool daily_backup_make(const Club *club, atomic_bool *stop, GError **error)
{
    g_autofree char *backups = backup_folder(club);
    remove_partial_files(backups);
    stages_remove_abandoned(backups);
    g_autoptr(Stage) stage = stage_new(club->folder, backups, error);
    if (!stage)
        return false;
    g_autofree char *draft = g_build_filename(stage->path, CLUB_DATABASE, NULL);
    g_autofree char *failed = g_build_filename(backups, FAILED_BACKUP, NULL);
    if (!backup_copy(club, draft, error) || !give_number(club, draft, error))
        return false;
    if (!check(club, draft, stop, error)) {
        if (!stop || !*stop)
            g_rename(draft, failed); /* it may be the only copy of the latest moves */
        return false;
    }
    g_autofree char *stem = todays_stem(club);
    g_autofree char *path = backup_free_path(club->folder, stem);
    if (!db_file_publish(draft, path, error))
        return false;
    g_unlink(failed);
    bool rotated = rotate(club, error);
    log_event("made the backup %s", path);
    return rotated;
}
