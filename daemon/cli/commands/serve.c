#include "daemon/base/log.h"
#include "daemon/cli/folder.h"
#include "daemon/cli/service.h"
#include "daemon/setup/routes.h"
#include "daemon/web/address.h"

static int run(const Command *command, char **given)
{
    g_autofree char *listen = NULL;
    const GOptionEntry options[] = {
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &listen,
         "Where to listen (" DEFAULT_LISTEN "); port 0 picks one", "HOST:PORT"},
        {NULL},
    };
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, options, 0, 0, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    g_autoptr(GInetSocketAddress) address = address_parse(listen ? listen : DEFAULT_LISTEN, &error);
    if (!address)
        return command_misused(command, "%s", error->message);
    if (!club->settings->mail.smtp)
        log_event("mail.smtp is not set, so mail only goes to %s/" CLUB_MAILBOX, club->folder);
    return service_run(club, address, SETUP_ROUTES, NULL, &error) ? 0 : command_failed(error);
}

const Command command_serve = {"serve", "--data DIR [--listen HOST:PORT] [--set KEY=VALUE]...",
                               "Run a club's daemon.", run, .keeps_room = true};
