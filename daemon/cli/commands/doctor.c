#include <stdio.h>

#include "daemon/base/input.h"
#include "daemon/base/words.h"
#include "daemon/cli/folder.h"
#include "daemon/mail/doctor.h"
#include "daemon/mail/servers.h"
#include "daemon/mail/transport/dns.h"
#include "daemon/query/mail.h"

enum { USUAL_WAIT = 60 };

G_GNUC_PRINTF(2, 3) static void tell(DoctorVerdict verdict, const char *format, ...)
{
    static const char *const LABELS[] = {
        [DOCTOR_FINE] = "ok  ", [DOCTOR_NOTE] = "note", [DOCTOR_MEND] = "MEND"};
    va_list values;
    va_start(values, format);
    g_autofree char *finding = g_strdup_vprintf(format, values);
    va_end(values);
    printf("%s  %s\n", LABELS[verdict], finding);
    fflush(stdout);
}

static void print_finding(const DoctorFinding *finding, void *data)
{
    if (finding->verdict == DOCTOR_BEGUN)
        return;
    g_autofree char *said = words_say(&(Locale){LANGUAGE_EN}, finding->phrase);
    const char *detail = finding->detail;
    tell(finding->verdict, "%s%s%s", said, detail ? "\n      " : "", detail ? detail : "");
}

static void check_links(const Club *club)
{
    if (!club->settings->club.url)
        tell(DOCTOR_NOTE, "Links in mail lead to %s. Set club.url to the address that members use.",
             club->url);
    else if (!g_str_has_prefix(club->url, "https:"))
        tell(DOCTOR_NOTE, "club.url is not https, so sign-in links travel in the clear and "
                          "one-click unsubscribing won't be offered.");
    else
        tell(DOCTOR_FINE, "Links in mail lead to %s.", club->url);
}

static void check_settings(const Club *club)
{
    check_links(club);
    if (g_str_equal(servers_domain(club->settings), "@localhost"))
        tell(DOCTOR_NOTE,
             "Mail comes from %s, which other hosts refuse. Set mail.from and mail.reply.",
             club->settings->mail.from);
    if (!doctor_daemon_runs(club))
        tell(DOCTOR_NOTE,
             "The daemon is not running. Until `turnpost serve` runs, members get no mail.");
}

static void check_queue(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *health = query_mail_health(&tx);
    size_t paused = json_array_size(json_object_get(health, "paused"));
    if (field_text(health, "last_trouble") || paused)
        tell(DOCTOR_NOTE,
             "Mails waiting: %d. Failed lately: %d. Paused addresses: %zu. See %s/desk/mail.",
             (int)field_int(health, "owed"), (int)field_int(health, "failed"), paused, club->url);
}

static int run(const Command *command, char **given)
{
    int wait = USUAL_WAIT;
    g_autofree char *to = NULL;
    g_autofree char *dns = NULL;
    const GOptionEntry options[] = {
        {"wait", 0, 0, G_OPTION_ARG_INT, &wait, "How long to wait for the test mails", "SECONDS"},
        {"to", 0, 0, G_OPTION_ARG_STRING, &to, "Also send a mail to this address", "ADDRESS"},
        {"dns", 0, 0, G_OPTION_ARG_STRING, &dns, "The DNS server to ask", "IP[:PORT]"},
        {NULL},
    };
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, options, 0, 0, &words);
    if (!club)
        return EXIT_REFUSED;
    if (wait < 1)
        return command_misused(command, "--wait takes a number of seconds, from 1");
    if (to && !input_is_address(to))
        return command_misused(command, "--to takes a bare address, such as ann@example.org");
    if (dns && !dns_is_server(dns))
        return command_misused(command, "--dns takes an IPv4 address, with or without :PORT");
    check_settings(club);
    check_queue(club);
    DoctorPlan plan = {.settings = club->settings,
                       .seconds = wait,
                       .to = to,
                       .language = club->settings->club.language,
                       .check_dns = true,
                       .dns_server = dns,
                       .report = print_finding};
    bool works = doctor_examine(club, &plan).works;
    puts(works ? "Mail works." : "Mail does not work yet. docs/hosts/mail.md has the recipes.");
    return works ? 0 : EXIT_REFUSED;
}

const Command command_doctor = {"doctor",
                                "--data DIR [--wait SECONDS] [--to ADDRESS] [--dns SERVER]",
                                "Check the settings, and send a mail there and back.", run};
