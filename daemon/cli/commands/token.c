#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/club/sign_in.h"
#include "daemon/core/member.h"

static int run(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 1, 1, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    Act act = act_begin(club, 0);
    act.member = member_find(act.db, words[0], REFUSED_NOT_FOUND, &error);
    g_autofree char *token = act.member ? club_api_token(&act, "turnpost token") : NULL;
    if (!act_end(&act, token != NULL, &error))
        return command_failed(error);
    puts(token);
    return 0;
}

const Command command_token = {"token", "--data DIR NAME", "Print a new API token for a member.",
                               run};
