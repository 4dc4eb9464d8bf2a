/* The process that incoming_read starts, with a socket as its standard input. */
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/cli/command.h"
#include "daemon/mail/parse/forker.h"

static int run(const Command *command, char **words)
{
    struct stat input;
    if (*words || fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode))
        return command_misused(command, "only turnpost runs this; you may want read-mail");
    forker_run();
}

const Command command_parse_mail = {FORKER_COMMAND, "", NULL, run};
