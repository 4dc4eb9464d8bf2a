#include <stdio.h>

#include "daemon/cli/folder.h"
#include "daemon/club/members.h"

static int add(const Command *command, char **given)
{
    gboolean organiser = false;
    g_autofree char *language = NULL;
    const GOptionEntry options[] = {
        {"organiser", 0, 0, G_OPTION_ARG_NONE, &organiser, "Let them run the club", NULL},
        {"language", 0, 0, G_OPTION_ARG_FILENAME, &language, "en or nl; else the club's", "CODE"},
        {NULL},
    };
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, options, 2, 2, &words);
    if (!club)
        return EXIT_REFUSED;
    Member member = {
        .name = words[0], .email = words[1], .language = language, .organiser = organiser};
    g_autoptr(GError) error = NULL;
    Act act = act_begin(club, 0);
    if (!act_end(&act, club_member_add(&act, &member, &error) != 0, &error))
        return command_failed(error);
    printf("added %s\n", member.name);
    return 0;
}

static const Command ADD = {"member add", "--data DIR NAME EMAIL [--organiser] [--language nl]",
                            "Add a member.", add};

static int run(const Command *command, char **given)
{
    if (g_strcmp0(given[0], "add") == 0)
        return ADD.run(&ADD, given + 1);
    g_auto(GStrv) words = command_parse(command, given, NULL, 1, G_MAXUINT);
    return command_misused(command, "there is no 'member %s'", words[0]);
}

const Command command_member = {"member", "add --data DIR NAME EMAIL [--organiser] [--language nl]",
                                "Add a member.", run};
