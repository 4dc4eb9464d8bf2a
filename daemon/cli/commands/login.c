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
    g_autofree char *secret = act.member ? club_sign_in_link(&act) : NULL;
    if (!act_end(&act, secret != NULL, &error))
        return command_failed(error);
    printf("%s/sign-in/%s\n", club->url, secret);
    return 0;
}

const Command command_login = {"login", "--data DIR NAME",
                               "Print a link that signs a member in, once.", run};
