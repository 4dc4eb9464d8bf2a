#include "daemon/mail/transport/maildir.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(GError **error, const char *path)
{
    int cause = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                "Can't write mail to %s: %s. Check the folder's owner and the room on its disk.",
                path, g_strerror(cause));
    return false;
}

static bool sync_path(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail(error, path);
    bool synced = fsync(fd) == 0 || fail(error, path);
    close(fd);
    return synced;
}

static bool make_folder(const char *parent, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(parent, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    if (g_mkdir_with_parents(path, 0700) != 0)
        return fail(error, path);
    g_autofree char *above = g_build_filename(parent, "..", NULL);
    return sync_path(parent, error) && sync_path(above, error);
}

static bool write_synced(const char *path, GBytes *mime, GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(mime, &size);
    unlink(path); /* some GLibs leave the tail of a longer draft from before a crash */
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                                    error) &&
           sync_path(path, error);
}

bool maildir_write(const char *folder, const char *name, GBytes *mime, GError **error)
{
    g_assert(*name);
    if (!make_folder(folder, "tmp", error) || !make_folder(folder, "new", error) ||
        !make_folder(folder, "cur", error))
        return false;

    g_autofree char *file = g_strdelimit(g_strdup(name), "/:", '_');
    if (file[0] == '.')
        file[0] = '_';
    g_autofree char *draft = g_build_filename(folder, "tmp", file, NULL);
    g_autofree char *new = g_build_filename(folder, "new", NULL);
    g_autofree char *final = g_build_filename(new, file, NULL);
    if (write_synced(draft, mime, error) && (rename(draft, final) == 0 || fail(error, final)))
        return sync_path(new, error);
    unlink(draft);
    return false;
}

/* A mail program may move the file meanwhile. */
static bool prune_file(const char *path, gint64 before, GError **error)
{
    struct stat status;
    if (lstat(path, &status) != 0 || status.st_mtime >= before || unlink(path) == 0 ||
        errno == ENOENT)
        return true;
    int cause = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                "cannot delete old mail %s: %s", path, g_strerror(cause));
    return false;
}

char *maildir_name(gint64 created, gint64 id)
{
    return g_strdup_printf("%" G_GINT64_FORMAT ".%09" G_GINT64_FORMAT ".turnpost", created, id);
}

gint64 maildir_id(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, ".", 3);
    gint64 id = 0;
    /* Others end a name with the host's, which may well start with ours. */
    if (g_strv_length(parts) == 3 && g_str_has_prefix(parts[2], "turnpost") &&
        strchr(":,;!", parts[2][strlen("turnpost")]))
        g_ascii_string_to_signed(parts[1], 10, 1, G_MAXINT64, &id, NULL);
    return id;
}

bool maildir_prune(const char *folder, gint64 before, GError **error)
{
    static const char *const PARTS[] = {"tmp", "new", "cur"};
    bool pruned = true;
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autofree char *part = g_build_filename(folder, PARTS[i], NULL);
        g_autoptr(GDir) files = g_dir_open(part, 0, NULL);
        for (const char *name; files && (name = g_dir_read_name(files));) {
            g_autofree char *path = g_build_filename(part, name, NULL);
            if (maildir_id(name) && !prune_file(path, before, pruned ? error : NULL))
                pruned = false;
        }
    }
    return pruned;
}
