#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/transfer/restore.h"

static int run(const Command *command, char **given)
{
    g_autofree char *data = NULL;
    gboolean replace = false;
    const GOptionEntry options[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &data, "The club's folder", "DIR"},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &replace, "Also if its database is in order"},
        {NULL},
    };
    g_auto(GStrv) words = command_parse(command, given, options, 1, 1);
    const char *folder = command_choose_folder(command, data);
    if (!folder)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    g_auto(Restored) restored = {0};
    if (!restore_club(words[0], folder, replace, &restored, &error))
        return command_failed(error);
    printf("restored into %s; once it is served, every open turn is mailed again\n", folder);
    if (restored.replaced)
        printf("the database that was there is kept in %s\n", restored.replaced);
    if (restored.kept_settings)
        puts("its " CLUB_SETTINGS " was kept, and the backup's is beside it as " RESTORED_SETTINGS);
    return 0;
}

const Command command_restore = {
    "restore", "--data DIR [--replace] FILE",
    "Check a backup and make a club of it, in place of a lost or damaged one.", run};
