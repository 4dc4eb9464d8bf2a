#include <stdio.h>

#include "daemon/archive/inspection.h"
#include "daemon/cli/folder.h"

static int run(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 0, 0, &words);
    if (!club)
        return EXIT_REFUSED;
    g_auto(Inspection) inspection = inspect_club(club);
    for (guint i = 0; i < inspection.problems->len; i++)
        fprintf(stderr, "%s\n", (char *)inspection.problems->pdata[i]);
    if (inspection.problems->len) {
        fprintf(stderr,
                "turnpost: problems found: %u. Nothing was changed. Keep this folder, and "
                "restore a backup into a new one.\n",
                inspection.problems->len);
        return EXIT_REFUSED;
    }
    printf("ok: the database is sound, and its games (%" G_GINT64_FORMAT
           "), archive, ladders and ratings agree with a replay\n",
           inspection.games);
    return 0;
}

const Command command_check = {"check", "--data DIR",
                               "Check the database, and compare it with a replay of every game.",
                               run, .needs_club = true};
