/* The web's route table, so that tests can hold their own tables and the API's manual to it. */
#include <stdio.h>
#include <stdlib.h>

#include "daemon/cli/command.h"
#include "daemon/web/route.h"

static int run(const Command *command, char **words)
{
    g_strfreev(command_parse(command, words, NULL, 0, 0));
    for (const Route *const *table = ROUTE_TABLES; *table; table++)
        for (const Route *route = *table; route->method; route++)
            printf("%s %s %zu\n", route->method, route->path,
                   route->body_limit ? route->body_limit : BODY_LIMIT);
    return EXIT_SUCCESS;
}

const Command command_routes = {"routes", "", NULL, run};
