#include "daemon/cli/folder.h"
#include "daemon/club/sign_in.h"

static char *new_link(WriteTx *tx)
{
    g_autofree char *secret = club_sign_in_link(tx);
    return g_strconcat(tx->club->url, "/sign-in/", secret, NULL);
}

static int run(const Command *command, char **given)
{
    return command_grant(command, given, new_link);
}

const Command command_login = {"login", "--data DIR NAME",
                               "Print a link that signs a member in, once.", run};
