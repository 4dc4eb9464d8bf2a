#include "daemon/store/damage.h"

#include <glib/gstdio.h>

#include "daemon/store/backup.h"
#include "db/migrate.h"

enum { SMALLEST_PAGE = 512, SMALL_DATABASE = 32 << 20 };

/* -1 if there is no such file. */
static gint64 size_of(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status = {0};
    return g_stat(path, &status) == 0 ? status.st_size : -1;
}

bool damage_check_is_quick(const char *folder)
{
    return size_of(folder, CLUB_DATABASE) <= SMALL_DATABASE;
}

static bool has_members_in_backup(const char *folder)
{
    g_autoptr(GPtrArray) files = backup_files(folder, "*.db");
    for (guint i = 0; i < files->len; i++) {
        const BackupFile *file = files->pdata[i];
        if (file->extent.members || !file->readable)
            return true;
    }
    return false;
}

static bool was_being_replaced(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_prefix(name, REPLACED_PREFIX))
            return true;
    return false;
}

/* Goes by sizes, because SQLite deletes the write-ahead log of an empty file that it opens. */
static bool has_lost_its_file(const char *folder)
{
    bool has_log = size_of(folder, CLUB_DATABASE "-wal") > 0;
    bool was_served = size_of(folder, "serve.lock") >= 0;
    gint64 size = size_of(folder, CLUB_DATABASE); /* last, since a new club may be starting */
    if (size >= SMALLEST_PAGE)
        return false;
    return has_log || (size >= 0 && was_served) || has_members_in_backup(folder) ||
           was_being_replaced(folder);
}

char *damage_find(const char *folder, Thoroughness thoroughness, atomic_bool *stop)
{
    g_autofree char *path = g_build_filename(folder, CLUB_DATABASE, NULL);
    gint64 size = size_of(folder, CLUB_DATABASE);
    if (size < SMALLEST_PAGE)
        return has_lost_its_file(folder)
                   ? g_strdup_printf("%s is %s", path, size < 0 ? "missing" : "empty")
                   : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Db) db = db_open(path, DB_READ_ONLY, &error);
    if (!db)
        return error->code == G_IO_ERROR_INVALID_DATA
                   ? g_strdup_printf("%s is damaged (%s)", path, error->message)
                   : NULL;
    db_stop_when(db, stop);
    bool has_members = db_format(db) && db_extent(db).members;
    bool emptied = !has_members && !db_failure(db) && has_members_in_backup(folder);
    if (emptied)
        return g_strdup_printf("%s is empty: it has no members, but its backups do", path);
    bool all = thoroughness == READ_ALL ||
               (thoroughness == READ_ALL_IF_SMALL && damage_check_is_quick(folder));
    g_autofree char *damage = all ? db_damage(db) : NULL;
    if (!damage && !db_is_damaged(db))
        return NULL;
    return g_strdup_printf("%s is damaged (%s)", path, damage ? damage : db_failure(db));
}

char *damage_find_loss(const char *folder, Db *db)
{
    g_autoptr(GPtrArray) files = backup_files(folder, "*.db");
    DbExtent extent = db_extent(db);
    for (guint i = 0; i < files->len && !db_failure(db); i++) {
        const BackupFile *file = files->pdata[i];
        if (backup_file_is_ahead(file, extent))
            return g_strdup_printf("the club lacks members, games or results that are in %s. If "
                                   "that is intended, move such backups out of that folder",
                                   file->path);
    }
    return NULL;
}

static gint64 rank(const BackupFile *file)
{
    bool passed_over = g_str_has_prefix(file->name, BEFORE_RESTORE);
    return passed_over ? 0 : file->extent.members + file->extent.games + file->extent.results;
}

/* The one that holds most, and of those the last made. */
static bool is_better(const BackupFile *file, const BackupFile *other)
{
    if (rank(file) != rank(other))
        return rank(file) > rank(other);
    if (file->number && other->number && file->number != other->number)
        return file->number > other->number;
    return file->written > other->written;
}

static bool is_sound(const BackupFile *file)
{
    g_autoptr(Db) db = file->extent.members ? db_open(file->path, DB_READ_ONLY, NULL) : NULL;
    g_autofree char *damage = db ? db_damage(db) : NULL;
    return db && !damage && !db_failure(db);
}

static char *best_backup(const char *folder)
{
    g_autoptr(GPtrArray) files = backup_files(folder, "*.db");
    while (files->len) {
        BackupFile *best = files->pdata[0];
        for (guint i = 1; i < files->len; i++)
            if (is_better(files->pdata[i], best))
                best = files->pdata[i];
        if (is_sound(best))
            return g_strdup(best->path);
        g_ptr_array_remove(files, best);
    }
    return NULL;
}

char *damage_advice(const char *folder, bool replace)
{
    g_autofree char *backup = best_backup(folder);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *data = g_shell_quote(absolute);
    g_autofree char *file = backup ? g_shell_quote(backup) : g_strdup("FILE");
    return g_strdup_printf(
        "%sTo restore, stop the daemon and run this as the folder's owner. It keeps the present "
        "database. (For a new club, use another folder.)\n"
        "  turnpost restore %s--data %s %s",
        backup ? "" : "The folder has no sound backup, so you need one from elsewhere. ",
        replace ? "--replace " : "", data, file);
}
