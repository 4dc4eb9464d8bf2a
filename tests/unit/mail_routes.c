/* Whatever a member can do on a page or in the API has a mail command, or a reason why not. */
#include "daemon/mail/in/command.h"
#include "daemon/web/route.h"
#include "tests/support/club.h"

/* Routes are written as in MailCommand.routes. */
static const struct {
    const char *routes, *reason;
} WITHOUT_COMMAND[] = {
    {"GET /sign-in, POST /sign-in, GET /sign-in/*, POST /sign-in/*, GET /sign-in-code, POST /sign-in-code, "
     "POST /sign-out, POST /language, GET /goodbye, "
     "GET /account/access, POST /account/tokens, POST /account/access/#/revoke, POST /account/access/revoke-others",
     "These are about browsers' sessions and programs' tokens. A reply needs neither."},
    {"GET /static/*, GET /static/*/*, GET /pulse, GET /games/#/pulse, GET /health, GET /api/openapi.json, GET /api/record.schema.json",
     "A browser or a program asks for these, not a member."},
    {"GET /join, POST /join, GET /join/*, POST /join/*",
     "Whoever asks to join is not a member yet, and a stranger's mail is read apart from the commands."},
    {"GET /manifest.webmanifest, GET /service-worker.js, GET /account/push, POST /account/push, "
     "POST /account/push/remove, POST /account/push/mail, POST /account/push/seen",
     "Notifications are set up in the browser that shows them."},
    {"GET /logo.png", "A browser asks for it, as a part of the front page."},
    {"POST /account/mail/resume", "Any reply from the member resumes their mail."},
    {"POST /games/#/moves, POST /api/games/#/preview",
     "A move needs no command: it is the reply itself, and a doubtful one gets a preview."},
    {"POST /games/#/feedback", "An answer needs no command: it is the reply to the result mail."},
    {"GET /api/games/#/record, GET /games/#/record.json",
     "The mail with a game's result has its record attached."},
    {"GET /api/games/#/review",
     "The computer's review is made when a page or a program asks for it, and is fetched later. No mail has it."},
    {"GET /learn, GET /learn/*, GET /learn/*/*, GET /learn/*/*/*",
     "A lesson answers each tap at once. By mail one learns from the rules and from a game against a bot."},
    {"GET /games/#/try, POST /api/games/#/try",
     "Trying moves out answers each tap at once, and stores nothing."},
    {"GET /games",
     "Watching follows a game as it changes. By mail one looks up a game by its number."},
    {"GET /api/other-games", "A result by mail that names no game is answered with the list."},
    {"GET /published/ladders/#, GET /published/tournaments/#, GET /published/agenda, GET /published/agenda.ics, GET /calendar/*/agenda.ics",
     "Another website or a calendar program asks for these, not a member."},
    {"POST /agenda/calendar",
     "A calendar address is only given by the page and the API, never by mail."},
    {"GET /rules/*/set.pdf", "It is a file to print, for playing away from the club."},
    {"GET /api/score-sheets, GET /keeper/*, POST /keeper/*, GET /score-sheets/#, POST /score-sheets/#/moves, POST /score-sheets/#/undo, "
     "POST /score-sheets/#/save, POST /score-sheets/#/discard",
     "The score keeper follows a game at a real table move by move, which mail is too slow for. The result can be mailed."},
};

static void add_routes(GHashTable *set, const char *routes)
{
    g_auto(GStrv) each = g_strsplit(routes ? routes : "", ", ", -1);
    for (char **route = each; *route; route++)
        g_hash_table_add(set, g_strdup(*route));
}

/* Takes the route out of the set, by its page's path and by its API path. */
static bool take(GHashTable *set, const Route *route)
{
    g_autofree char *page = g_strjoin(" ", route_method(route), route->path, NULL);
    g_autofree char *api = g_strjoin(" ", route_method(route), route->api, NULL);
    bool had_page = g_hash_table_remove(set, page);
    return g_hash_table_remove(set, api) || had_page;
}

static int report_unknown(GHashTable *set)
{
    g_autofree const char **routes = (const char **)g_hash_table_get_keys_as_array(set, NULL);
    for (const char **route = routes; *route; route++)
        print_error("%s is no route for members\n", *route);
    return (int)g_hash_table_size(set);
}

static void each_route_for_members_has_a_command_or_a_reason(void **fixture)
{
    g_autoptr(GHashTable) commands = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) reasons = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH_COMMAND(command)
        add_routes(commands, command->routes);
    for (size_t i = 0; i < G_N_ELEMENTS(WITHOUT_COMMAND); i++) {
        assert_non_null(WITHOUT_COMMAND[i].reason);
        add_routes(reasons, WITHOUT_COMMAND[i].routes);
    }
    int faults = 0;
    for (const Route *const *table = ROUTE_TABLES; *table; table++) {
        for (const Route *route = *table; route->method; route++) {
            if (route->audience == FOR_ORGANISERS || route->audience == FOR_WEBHOOKS)
                continue;
            bool has_command = take(commands, route);
            if (has_command != take(reasons, route))
                continue;
            print_error("%s %s has %s\n", route_method(route),
                        route->path ? route->path : route->api,
                        has_command ? "both a mail command and a reason"
                                    : "neither a mail command nor a reason");
            faults++;
        }
    }
    assert_int_equal(faults + report_unknown(commands) + report_unknown(reasons), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_route_for_members_has_a_command_or_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
