#include "daemon/store/backup_files.h"

#include <glib/gstdio.h>
#include <string.h>

#include "daemon/base/input.h"
#include "db/note.h"

static BackupFile *read_file(const char *backups, const char *name)
{
    BackupFile *file = g_new0(BackupFile, 1);
    file->name = g_strdup(name);
    file->path = g_build_filename(backups, name, NULL);
    GStatBuf status = {0};
    g_stat(file->path, &status);
    file->written = status.st_mtime;
    g_autoptr(Db) db = db_open(file->path, DB_READ_ONLY, NULL);
    if (!db)
        return file;
    g_autofree char *number = db_note(db, BACKUP_NUMBER_NOTE);
    file->number = input_count(number);
    file->extent = db_extent(db);
    file->readable = !db_failure(db);
    return file;
}

static void free_file(void *data)
{
    BackupFile *file = data;
    g_free(file->path);
    g_free(file->name);
    g_free(file);
}

static int last_first(const void *a, const void *b)
{
    const BackupFile *first = *(BackupFile *const *)a, *second = *(BackupFile *const *)b;
    if (first->number != second->number)
        return first->number > second->number ? -1 : 1;
    return strcmp(second->name, first->name);
}

GPtrArray *backup_files(const char *folder, const char *pattern)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *backups = g_build_filename(absolute, CLUB_BACKUPS, NULL);
    g_autoptr(GDir) entries = g_dir_open(backups, 0, NULL);
    GPtrArray *files = g_ptr_array_new_with_free_func(free_file);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_pattern_match_simple(pattern, name) && !g_str_equal(name, FAILED_BACKUP))
            g_ptr_array_add(files, read_file(backups, name));
    g_ptr_array_sort(files, last_first);
    return files;
}

bool backup_file_is_ahead(const BackupFile *file, DbExtent extent)
{
    bool rotates = g_str_has_prefix(file->name, "daily-") ||
                   g_str_has_prefix(file->name, "weekly-") ||
                   g_str_has_prefix(file->name, "monthly-");
    return rotates && (file->extent.members > extent.members || file->extent.games > extent.games ||
                       file->extent.results > extent.results);
}

char *backup_free_path(const char *folder, const char *stem)
{
    char *path = g_strdup_printf("%s/" CLUB_BACKUPS "/%s.db", folder, stem);
    for (int count = 2; g_file_test(path, G_FILE_TEST_EXISTS); count++) {
        g_free(path);
        path = g_strdup_printf("%s/" CLUB_BACKUPS "/%s-%d.db", folder, stem, count);
    }
    return path;
}

bool backup_file_rename(const BackupFile *file, const char *folder, size_t dropped,
                        const char *prefix, GError **error)
{
    int kept = (int)(strlen(file->name) - dropped - strlen(".db"));
    g_autofree char *stem = g_strdup_printf("%s%.*s", prefix, kept, file->name + dropped);
    g_autofree char *path = backup_free_path(folder, stem);
    return db_file_publish(file->path, path, error);
}
