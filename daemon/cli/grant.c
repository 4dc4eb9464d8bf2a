#include "daemon/cli/grant.h"

#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/core/member.h"

int command_grant(const Command *command, char **given, char *(*grant)(Act *))
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 1, 1, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    Act act = act_begin(club, 0);
    act.member = member_find(act.db, words[0], REFUSED_NOT_FOUND, &error);
    g_autofree char *line = act.member ? grant(&act) : NULL;
    if (!act_end(&act, line != NULL, &error))
        return command_failed(error);
    puts(line);
    return 0;
}
