#include <stdio.h>

#include "daemon/base/files.h"
#include "daemon/cli/command.h"
#include "daemon/cli/service.h"
#include "daemon/demo/populate.h"
#include "daemon/demo/routes.h"
#include "daemon/web/address.h"

static const char GREETING[] =
    "Open that address in a browser, pick a member and make a move.\n"
    "The members are made up, no mail leaves this machine, and Ctrl-C throws the club away.\n";

static bool serve_demo(const char *folder, GInetSocketAddress *address, GError **error)
{
    const char *const settings[] = {"club.name=Demo Games Club", "club.timezone=Europe/Amsterdam",
                                    "mail.from=games@demo.example", "mail.reply=games@demo.example",
                                    NULL};
    g_autoptr(Club) club = club_open(folder, settings, error);
    if (!club)
        return false;
    club->demo = true;
    fputs("Making up the club's past year...\n", stderr);
    return demo_populate(club, error) && service_run(club, address, DEMO_ROUTES, GREETING, error);
}

static int run(const Command *command, char **given)
{
    g_autofree char *listen = NULL;
    const GOptionEntry options[] = {
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &listen,
         "A loopback address to listen on (" DEFAULT_LISTEN ")", "HOST:PORT"},
        {NULL},
    };
    g_auto(GStrv) words = command_parse(command, given, options, 0, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(GInetSocketAddress) address = address_parse(listen ? listen : DEFAULT_LISTEN, &error);
    if (!address)
        return command_misused(command, "%s", error->message);
    if (!g_inet_address_get_is_loopback(g_inet_socket_address_get_address(address)))
        return command_misused(command, "anyone can sign in to the demo as anyone, so it only "
                                        "listens on loopback, such as " DEFAULT_LISTEN);

    g_autofree char *folder = g_dir_make_tmp("turnpost-demo-XXXXXX", &error);
    bool served = folder && serve_demo(folder, address, &error);
    if (folder)
        folder_remove(folder);
    return served ? 0 : command_failed(error);
}

const Command command_demo = {"demo", "[--listen HOST:PORT]",
                              "Run a throwaway club with members, games and a mailbox page.", run};
