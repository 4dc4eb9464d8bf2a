#include "daemon/cli/folder.h"
#include "daemon/club/sign_in.h"

static char *new_token(WriteTx *tx)
{
    return club_api_token(tx, "turnpost token");
}

static int run(const Command *command, char **given)
{
    return command_grant(command, given, new_token);
}

const Command command_token = {"token", "--data DIR NAME", "Print a new API token for a member.",
                               run};
