/* The web's route table, so that tests can hold their own tables and the API's manual to it. */
#include <stdio.h>
#include <stdlib.h>

#include "daemon/cli/command.h"
#include "daemon/demo/routes.h"
#include "daemon/web/route.h"

static void print_route(const Route *route, const char *path, bool access)
{
    static const char *const AUDIENCES[] = {
        [FOR_ANYONE] = "anyone",         [FOR_READERS] = "readers",   [FOR_MEMBERS] = "members",
        [FOR_ORGANISERS] = "organisers", [FOR_WEBHOOKS] = "webhooks", [FOR_DEMO] = "demo"};
    if (!path)
        return;
    printf("%s %s ", route_method(route), path);
    if (access)
        printf("%s%s\n", AUDIENCES[route->audience],
               route->key && path == route->path ? "+key" : "");
    else
        printf("%zu\n", route->body_limit ? route->body_limit : BODY_LIMIT);
}

static void print_table(const Route *table, bool access)
{
    for (const Route *route = table; route->method; route++) {
        print_route(route, route->path, access);
        print_route(route, route->api, access);
    }
}

static int run(const Command *command, char **words)
{
    gboolean access = false, openapi = false;
    const GOptionEntry options[] = {
        {"access", 0, 0, G_OPTION_ARG_NONE, &access,
         "Print who may ask, in place of the body limit"},
        {"openapi", 0, 0, G_OPTION_ARG_NONE, &openapi, "Print the OpenAPI document"},
        {NULL},
    };
    g_strfreev(command_parse(command, words, options, 0, 0));
    if (openapi) {
        json_auto_t *document = route_openapi();
        return json_dumpf(document, stdout, JSON_INDENT(2)) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    for (const Route *const *table = ROUTE_TABLES; *table; table++)
        print_table(*table, access);
    print_table(DEMO_ROUTES, access);
    return EXIT_SUCCESS;
}

const Command command_routes = {"routes", "[--access | --openapi]", NULL, run};
