#include "daemon/cli/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <grp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/model/member.h"
#include "daemon/store/damage.h"
#include "daemon/store/staging.h"

/* Set by configure --with-club. Any other build needs --data, so that trying it out on a server
 * can't change the real club. */
#ifndef INSTALLED_CLUB
#define INSTALLED_CLUB ""
#endif

/* This file only reserves disk space. Even to be read, a database that was closed needs 32 KB for
 * the index of its log, and without that a daemon could not start on a full disk. */
#define SPARE_FILE "spare-room"

/* Each start on a full disk uses up a piece. */
enum { PIECE = 32 * 1024, ROOM = 16 * PIECE };

static void spare_room_keep(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SPARE_FILE, NULL);
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return;
    for (off_t kept = 0; kept < ROOM && posix_fallocate(file, kept, PIECE) == 0;)
        kept += PIECE;
    close(file);
}

static bool spare_room_release(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SPARE_FILE, NULL);
    return unlink(path) == 0;
}

/* A file that root makes in the folder is one that the daemon can't open. */
static void warn_root(const char *folder)
{
    struct stat status;
    if (geteuid() == 0 && stat(folder, &status) == 0 && status.st_uid != 0)
        fprintf(stderr,
                "turnpost: warning: %s is not root's; better run this as its owner, with sudo -u\n",
                folder);
}

static bool become_owner(const char *folder)
{
    struct stat status;
    return stat(folder, &status) == 0 &&
           (status.st_uid == 0 ||
            (setgroups(0, NULL) == 0 && setgid(status.st_gid) == 0 && setuid(status.st_uid) == 0));
}

const char *command_choose_folder(const Command *command, const char *given)
{
    const char *folder = given ? given : INSTALLED_CLUB;
    if (!*folder)
        exit(command_misused(command, "--data DIR is missing: the club's folder"));
    if (given || (geteuid() == 0 ? become_owner(folder) : access(folder, W_OK | X_OK) == 0))
        return folder;
    int cause = errno;
    fprintf(stderr, "turnpost: cannot use the club in %s: %s; %s\n", folder, g_strerror(cause),
            cause == EACCES ? "run this with sudo, or as that folder's owner"
                            : "name its folder with --data");
    return NULL;
}

static Club *open_with_spare_room(const char *folder, const char *const *overrides, GError **error)
{
    Club *club = club_open(folder, overrides, error);
    if (!club && !spare_room_release(folder))
        return NULL;
    if (!club) {
        g_clear_error(error);
        club = club_open(folder, overrides, error);
    }
    spare_room_keep(folder);
    return club;
}

static bool report_damage(const char *folder, Thoroughness thoroughness)
{
    g_autofree char *damage = damage_find(folder, thoroughness, NULL);
    if (!damage)
        return false;
    g_autofree char *advice = damage_advice(folder, false);
    fprintf(stderr, "turnpost: %s. %s\n", damage, advice);
    return true;
}

static char *opened_folder;

void command_explain_damage(void)
{
    if (opened_folder && db_damage_count())
        report_damage(opened_folder, READ_ALL);
    g_clear_pointer(&opened_folder, g_free);
}

static bool has_database(const char *folder)
{
    g_autofree char *database = g_build_filename(folder, CLUB_DATABASE, NULL);
    struct stat status;
    if (stat(database, &status) != 0)
        fprintf(stderr, "turnpost: there is no club in %s that you may read; check --data\n",
                folder);
    else if (!status.st_size)
        fprintf(stderr, "turnpost: %s is empty; check --data, or restore a backup\n", database);
    else
        return true;
    return false;
}

Club *command_open_club(const Command *command, char **given, const GOptionEntry *options,
                        guint least, guint most, GStrv *words)
{
    /* File names, because GOption would convert other strings from a locale that we never set. */
    g_autofree char *data = NULL;
    g_auto(GStrv) overrides = NULL;
    const GOptionEntry own[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &data, "The club's folder", "DIR"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &overrides, "Override a setting for this run",
         "KEY=VALUE"},
    };
    g_autoptr(GArray) all = g_array_new(true, true, sizeof(GOptionEntry));
    g_array_append_vals(all, own, G_N_ELEMENTS(own));
    for (; options && options->long_name; options++)
        g_array_append_vals(all, options, 1);

    *words = command_parse(command, given, (void *)all->data, least, most);
    const char *folder = command_choose_folder(command, data);
    if (!folder)
        return NULL;
    warn_root(folder);
    stages_remove_abandoned(folder);
    if (report_damage(folder, command->skips_check ? READ_FIRST_PAGES : READ_ALL_IF_SMALL) ||
        (command->needs_club && !has_database(folder)))
        return NULL;
    opened_folder = g_strdup(folder);
    g_autoptr(GError) error = NULL;
    Club *club = (command->keeps_room ? open_with_spare_room
                                      : club_open)(folder, (const char *const *)overrides, &error);
    if (!club)
        command_failed(error);
    return club;
}

int command_grant(const Command *command, char **given, char *(*grant)(WriteTx *))
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 1, 1, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    WriteTx tx = write_begin(club, 0);
    tx.member = member_find(tx.db, words[0], REFUSED_NOT_FOUND, &error);
    g_autofree char *line = tx.member ? grant(&tx) : NULL;
    if (!write_end(&tx, line != NULL, &error))
        return command_failed(error);
    puts(line);
    return 0;
}
