#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/transfer/site.h"

static int run(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 1, 1, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    gint64 results = site_write(club, words[0], &error);
    if (results < 0)
        return command_failed(error);
    printf("exported %" G_GINT64_FORMAT " finished games; open %s/index.html\n", results, words[0]);
    return 0;
}

const Command command_export = {"export", "--data DIR FOLDER",
                                "Write the archive as records and a site that needs no daemon.",
                                run, .needs_club = true};
