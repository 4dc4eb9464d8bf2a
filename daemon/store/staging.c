#include "daemon/store/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/base/files.h"

#define PREFIX "turnpost-partial-"

static void unlock(int lock)
{
    if (lock >= 0)
        close(lock);
}

static int lock_folder(const char *path, int how)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0 && flock(folder, how) == 0)
        return folder;
    unlock(folder);
    return -1;
}

Stage *stage_new(const char *folder, const char *parent, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(parent, NULL); /* so never a file: URI */
    g_autofree char *path = g_build_filename(absolute, PREFIX "XXXXXX", NULL);
    /* Keeps stages_remove_abandoned away until the new folder is locked. */
    int parent_lock = lock_folder(parent, LOCK_SH);
    if (!g_mkdtemp(path)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot write in %s: %s", parent,
                    g_strerror(errno));
        unlock(parent_lock);
        return NULL;
    }
    int lock = lock_folder(path, LOCK_EX);
    unlock(parent_lock);
    g_autofree char *name = g_path_get_basename(path);
    char *link = g_build_filename(folder, name, NULL);
    /* A stage in the club's own folder needs no link, and a full disk must not stop a backup to
     * another. */
    if (symlink(path, link) != 0)
        g_clear_pointer(&link, g_free);
    return g_memdup2(&(Stage){g_steal_pointer(&path), link, lock}, sizeof(Stage));
}

void stage_free(Stage *stage)
{
    folder_remove(stage->path);
    if (stage->link)
        unlink(stage->link);
    unlock(stage->lock);
    g_free(stage->path);
    g_free(stage->link);
    g_free(stage);
}

static void remove_if_abandoned(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *target = g_file_read_link(path, NULL);
    if (target && !g_str_has_suffix(target, name))
        return;
    int lock = lock_folder(path, LOCK_EX | LOCK_NB);
    if (lock >= 0)
        folder_remove(target ? target : path);
    unlock(lock);
    if (target && !g_file_test(target, G_FILE_TEST_EXISTS))
        unlink(path);
}

void stages_remove_abandoned(const char *folder)
{
    int lock = lock_folder(folder, LOCK_EX | LOCK_NB);
    g_autoptr(GDir) entries = lock >= 0 ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_pattern_match_simple(PREFIX "??????", name) ||
            g_pattern_match_simple("restoring-??????", name)) /* as the first release named them */
            remove_if_abandoned(folder, name);
    unlock(lock);
}
