#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/store/damage.h"
#include "daemon/store/read_tx.h"
#include "daemon/transfer/inspection.h"
#include "db/upkeep.h"

static int run(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 0, 0, &words);
    if (!club)
        return EXIT_REFUSED;
    g_auto(ReadTx) tx = read_begin(club, 0);
    char *loss = damage_find_loss(club->folder, tx.db);
    g_auto(Inspection) inspection = inspect_database(tx.db, true);
    if (loss)
        g_ptr_array_add(inspection.problems, loss);
    for (guint i = 0; i < inspection.problems->len; i++)
        fprintf(stderr, "%s\n", (char *)inspection.problems->pdata[i]);
    if (inspection.problems->len) {
        g_autofree char *advice = damage_advice(club->folder, true);
        fprintf(stderr, "turnpost: problems found: %u. Nothing was changed. %s\n",
                inspection.problems->len, advice);
        return EXIT_REFUSED;
    }
    if (!db_extent(tx.db).members) {
        puts("empty: this club has no members, and there is no backup beside it that has");
        return 0;
    }
    printf("ok: the database is sound, and its games (%" G_GINT64_FORMAT
           "), archive, ladders and ratings agree with a replay\n",
           inspection.games);
    return 0;
}

const Command command_check = {"check", "--data DIR",
                               "Check the database, and compare it with a replay of every game.",
                               run, .needs_club = true};
