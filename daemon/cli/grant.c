#include "daemon/cli/grant.h"

#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/model/member.h"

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
