#include <stdio.h>

#include "daemon/archive/restore.h"
#include "daemon/cli/command.h"

static int run(const Command *command, char **given)
{
    g_autofree char *folder = NULL;
    const GOptionEntry options[] = {
        {"data", 0, 0, G_OPTION_ARG_FILENAME, &folder, "A folder with no club in it", "DIR"},
        {NULL},
    };
    g_auto(GStrv) words = command_parse(command, given, options, 1, 1);
    if (!folder || !*folder)
        return command_misused(command, "--data DIR is missing: the folder to restore into");
    g_autoptr(GError) error = NULL;
    bool kept_settings = false;
    if (!restore_club(words[0], folder, &kept_settings, &error))
        return command_failed(error);
    printf("restored into %s; once it is served, every open turn is mailed again\n", folder);
    if (kept_settings)
        puts("its " CLUB_SETTINGS " was kept, and the backup's is beside it as " RESTORED_SETTINGS);
    return 0;
}

const Command command_restore = {"restore", "--data DIR FILE",
                                 "Check a backup and make a club of it, in a folder that has none.",
                                 run};
