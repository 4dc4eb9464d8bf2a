#include "daemon/mail/doctor.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/base/secret.h"
#include "daemon/base/words.h"
#include "daemon/club/inbox.h"
#include "daemon/mail/in/inbox.h"
#include "daemon/mail/servers.h"
#include "daemon/mail/transport/dns.h"
#include "daemon/mail/transport/mime_mail.h"
#include "daemon/query/mail.h"

enum { LOOK_EVERY = G_USEC_PER_SEC / 2, PLUS_PATIENCE = 10, SERVER_PATIENCE = 20 };

typedef struct {
    char *token, *address, *status;
} Probe;

typedef struct {
    Club *club;
    const DoctorPlan *plan;
    const Settings *settings;
    Smtp *smtp;
    Imap *imap;
    bool has_junk, came_as_junk;
    guint32 last_uid[IMAP_JUNK + 1];
    Probe plain, plus;
    DoctorStep step;
    int faults;
} Doctor;

/* Takes over `said`. */
static void tell(Doctor *doctor, DoctorVerdict verdict, json_t *said, const char *detail)
{
    doctor->plan->report(&(DoctorFinding){doctor->step, verdict, said, detail}, doctor->plan->data);
    doctor->faults += verdict == DOCTOR_MEND;
    json_decref(said);
}

static bool is_cancelled(const Doctor *doctor)
{
    return doctor->plan->cancelled && *doctor->plan->cancelled;
}

/* Returns whether to take the step. */
static bool begin(Doctor *doctor, DoctorStep step)
{
    static const char *const CODES[] = {
        [DOCTOR_MAILBOX] = "doctor.step_mailbox",       [DOCTOR_SENDING] = "doctor.step_sending",
        [DOCTOR_ROUND_TRIP] = "doctor.step_round_trip", [DOCTOR_PLUS] = "doctor.step_plus",
        [DOCTOR_REAL_MAIL] = "doctor.step_real_mail",   [DOCTOR_DNS] = "doctor.step_dns",
    };
    if (is_cancelled(doctor))
        return false;
    doctor->step = step;
    tell(doctor, DOCTOR_BEGUN, phrase(CODES[step], NULL), NULL);
    return true;
}

static json_t *about(const char *code, const char *address)
{
    return phrase(code, "{s:s}", "address", address);
}

/* `otherwise` is the code for a cause that has no advice of its own. */
static json_t *advice(MailCause cause, const char *url, const char *otherwise)
{
    static const char *const CODES[] = {
        [CAUSE_UNKNOWN_HOST] = "doctor.unknown_host",
        [CAUSE_PORT_BLOCKED] = "doctor.port_blocked",
        [CAUSE_NO_TLS] = "doctor.no_tls",
        [CAUSE_CERTIFICATE] = "doctor.certificate",
        [CAUSE_PASSWORD] = "doctor.password",
        [CAUSE_APP_PASSWORD] = "doctor.app_password",
        [CAUSE_OAUTH_ONLY] = "doctor.oauth_only",
        [CAUSE_LOGIN_LATER] = "doctor.login_later",
    };
    g_autofree char *host = mail_server_address(&(MailServer){url});
    char *colon = strrchr(host, ':');
    if (colon)
        *colon = '\0';
    return phrase(cause == CAUSE_OTHER ? otherwise : CODES[cause], "{s:s, s:s}", "host", host,
                  "port", colon ? colon + 1 : "");
}

bool doctor_daemon_runs(const Club *club)
{
    g_autofree char *path = club_path(club, "serve.lock");
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool locked = flock(file, LOCK_SH | LOCK_NB) != 0;
    close(file);
    return locked;
}

/* Sets last_uid, so that only what comes from now on is looked at. */
static bool open_folder(Doctor *doctor, ImapFolder folder, GError **error)
{
    ImapStatus status = {0};
    imap_use(doctor->imap, folder);
    if (!imap_status(doctor->imap, &status, error))
        return false;
    guint32 *last = &doctor->last_uid[folder];
    for (*last = MAX(status.uid_next, 1) - 1;;) {
        g_autoptr(GArray) messages = imap_list_after(doctor->imap, *last, error);
        if (!messages || !messages->len)
            return messages != NULL;
        *last = g_array_index(messages, ImapMessage, messages->len - 1).uid;
    }
}

static void check_mailbox(Doctor *doctor)
{
    g_autoptr(GError) error = NULL;
    if (open_folder(doctor, IMAP_MAIN, &error) &&
        imap_find_junk(doctor->imap, &doctor->has_junk, &error) &&
        (!doctor->has_junk || open_folder(doctor, IMAP_JUNK, &error)))
        tell(doctor, DOCTOR_FINE, phrase("doctor.mailbox_fine", NULL), NULL);
    else
        tell(doctor, DOCTOR_MEND,
             advice(imap_cause(doctor->imap), doctor->settings->mail.imap, "doctor.mailbox_failed"),
             error->message);
}

/* It holds its token where the club's mail does, and no In-Reply-To: see inbox_record_probe. */
static GBytes *test_mail(const Doctor *doctor, const char *token, MimeMail mail)
{
    const Settings *settings = doctor->settings;
    g_autofree char *id = g_strconcat(token, servers_domain(settings), NULL);
    g_autofree char *reference = servers_token_reference(settings, token);
    const char *references[] = {reference, NULL};
    mail.from_name = settings->club.name;
    mail.from = settings->mail.from;
    mail.message_id = id;
    mail.references = references;
    mail.token = token;
    mail.kind = "doctor";
    mail.date = club_now(doctor->club);
    return mime_mail_write(&mail);
}

static bool store_status(Doctor *doctor, const Probe *probe, const char *status, GError **error)
{
    WriteTx tx = write_begin(doctor->club, 0);
    club_probe_set(&tx, probe->token, status);
    return write_end(&tx, true, error);
}

static bool is(const Probe *probe, const char *status)
{
    return g_strcmp0(probe->status, status) == 0;
}

static bool send_probe(Doctor *doctor, Probe *probe)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *subject = g_strconcat("A test by turnpost doctor: ", probe->token, NULL);
    g_autoptr(GBytes) mime =
        test_mail(doctor, probe->token,
                  (MimeMail){.to_name = doctor->settings->club.name,
                             .to = probe->address,
                             .subject = subject,
                             .language = "en",
                             .text = "This tests the club's mail. You can delete it.\n"});
    if (!store_status(doctor, probe, PROBE_AWAITED, &error))
        probe->status = words_for_error(&(Locale){LANGUAGE_EN}, error);
    else if (smtp_send(doctor->smtp, doctor->settings->mail.from, probe->address, mime,
                       &probe->status) == SEND_DONE)
        probe->status = g_strdup(PROBE_AWAITED);
    return is(probe, PROBE_AWAITED);
}

/* Members' replies are left for the daemon, which goes by its own place in the mailbox. */
static bool take_if_probe(Doctor *doctor, guint32 uid, int fd)
{
    imap_fetch(doctor->imap, uid, fd, INCOMING_MAX_KEPT, NULL);
    g_autoptr(Incoming) incoming = incoming_read(fd, INCOMING_RAW, NULL, NULL);
    if (!incoming)
        return false;
    WriteTx tx = write_begin(doctor->club, 0);
    if (!write_end(&tx, inbox_record_probe(&tx, incoming), NULL))
        return false;
    imap_mark_seen(doctor->imap, uid, NULL);
    return true;
}

static void look_in_folder(Doctor *doctor, ImapFolder folder)
{
    imap_use(doctor->imap, folder);
    if (imap_login_refused(doctor->imap) || !imap_status(doctor->imap, &(ImapStatus){0}, NULL))
        return;
    guint32 *last = &doctor->last_uid[folder];
    g_autoptr(GArray) messages = imap_list_after(doctor->imap, *last, NULL);
    for (guint i = 0; messages && i < messages->len; i++) {
        int fd = club_scratch_file(doctor->club);
        if (fd < 0)
            return;
        *last = g_array_index(messages, ImapMessage, i).uid;
        doctor->came_as_junk |= take_if_probe(doctor, *last, fd) && folder == IMAP_JUNK;
        close(fd);
    }
}

static void read_status(Doctor *doctor, Probe *probe)
{
    g_auto(ReadTx) tx = read_begin(doctor->club, 0);
    char *status = is(probe, PROBE_AWAITED) ? query_probe_status(&tx, probe->token) : NULL;
    if (status) {
        g_free(probe->status);
        probe->status = status;
    }
}

static void await_probe(Doctor *doctor, const Probe *probe, int seconds)
{
    gint64 until = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC;
    while (is(probe, PROBE_AWAITED) && g_get_monotonic_time() < until && !is_cancelled(doctor)) {
        g_usleep(LOOK_EVERY);
        if (doctor->imap)
            look_in_folder(doctor, IMAP_MAIN);
        if (doctor->has_junk)
            look_in_folder(doctor, IMAP_JUNK);
        read_status(doctor, &doctor->plain);
        read_status(doctor, &doctor->plus);
    }
}

static const char *way_in_advice(const Doctor *doctor)
{
    if (doctor->imap)
        return "Check that mail.imap is the mailbox of mail.reply.";
    if (!doctor->settings->inbound.secret)
        return "Set mail.imap, or a webhook and inbound.secret, or have your mail server pipe it to "
               "`turnpost deliver`.";
    return doctor_daemon_runs(doctor->club)
               ? "Check the webhook's address and password at your provider, and the domain's MX."
               : "A webhook needs the daemon: start `turnpost serve` and try again.";
}

/* Returns whether it came. */
static bool check_round_trip(Doctor *doctor)
{
    const Probe *plain = &doctor->plain;
    int seconds = doctor->plan->seconds;
    await_probe(doctor, plain, seconds);
    bool came = is(plain, PROBE_ARRIVED) || is(plain, PROBE_STRIPPED);
    g_autofree char *failure = g_strconcat(plain->status, " Check mail.reply.", NULL);
    if (came)
        tell(doctor, doctor->came_as_junk ? DOCTOR_NOTE : DOCTOR_FINE,
             about(doctor->came_as_junk ? "doctor.came_as_junk" : "doctor.came_back",
                   plain->address),
             NULL);
    else if (is(plain, PROBE_AWAITED))
        tell(doctor, DOCTOR_MEND,
             phrase(doctor->imap ? "doctor.not_in_mailbox" : "doctor.not_back", "{s:s, s:i}",
                    "address", plain->address, "seconds", seconds),
             way_in_advice(doctor));
    else
        tell(doctor, DOCTOR_MEND, about("doctor.bounced", plain->address), failure);
    return came;
}

static void check_plus(Doctor *doctor)
{
    bool chosen = doctor->plan->choose_plus, used = !chosen && doctor->settings->mail.plus;
    bool needed = is(&doctor->plain, PROBE_STRIPPED);
    int seconds = doctor->plan->seconds;
    await_probe(doctor, &doctor->plus, used || needed ? seconds : MIN(seconds, PLUS_PATIENCE));
    bool works = is(&doctor->plus, PROBE_ARRIVED);
    if (works && (used || chosen))
        tell(doctor, DOCTOR_FINE, phrase("doctor.plus_works", NULL), NULL);
    else if (works)
        tell(doctor, needed ? DOCTOR_MEND : DOCTOR_NOTE, phrase("doctor.plus_works", NULL),
             needed ? "This host removes the token from the headers, so no reply counts without "
                      "them. Set mail.plus = true."
                    : "So you can set mail.plus = true, which is sturdier.");
    else if (needed)
        tell(doctor, DOCTOR_MEND, phrase("doctor.no_token", NULL),
             "It replaces Message-ID and removes References.");
    else if (used)
        tell(doctor, DOCTOR_MEND, about("doctor.plus_lost", doctor->plus.address),
             "Set mail.plus = false.");
    else
        tell(doctor, DOCTOR_FINE, phrase("doctor.plus_needless", NULL), NULL);
}

static json_t *sending_advice(const Doctor *doctor)
{
    return advice(smtp_cause(doctor->smtp), doctor->settings->mail.smtp, "doctor.sending_failed");
}

/* Returns whether the server takes mail. */
static bool make_round_trip(Doctor *doctor)
{
    doctor->plain = (Probe){secret_new(), g_strdup(doctor->settings->mail.reply)};
    doctor->plus.token = secret_new();
    doctor->plus.address = servers_plus_address(doctor->settings, doctor->plus.token);
    bool can_return = !doctor->faults;
    if (!send_probe(doctor, &doctor->plain)) {
        tell(doctor, DOCTOR_MEND, sending_advice(doctor), doctor->plain.status);
        return false;
    }
    tell(doctor, DOCTOR_FINE, phrase("doctor.sending_fine", NULL), NULL);
    if (can_return && begin(doctor, DOCTOR_ROUND_TRIP)) {
        send_probe(doctor, &doctor->plus);
        if (check_round_trip(doctor) && begin(doctor, DOCTOR_PLUS))
            check_plus(doctor);
    }
    return true;
}

static void send_real_mail(Doctor *doctor)
{
    const Settings *settings = doctor->settings;
    const char *to = doctor->plan->to;
    Locale locale = {doctor->plan->language};
    json_auto_t *title = phrase("doctor.mail_subject", "{s:s}", "club", settings->club.name);
    json_auto_t *body = phrase("doctor.mail_text", "{s:s, s:s}", "club", settings->club.name,
                               "address", settings->mail.from);
    g_autofree char *subject = words_say(&locale, title);
    g_autofree char *text = words_say(&locale, body);
    g_autofree char *token = secret_new();
    g_autoptr(GBytes) mime = test_mail(doctor, token,
                                       (MimeMail){.to_name = "",
                                                  .to = to,
                                                  .subject = subject,
                                                  .language = language_code(locale.language),
                                                  .text = text});
    g_autofree char *detail = NULL;
    SendResult result = smtp_send(doctor->smtp, settings->mail.from, to, mime, &detail);
    if (result == SEND_DONE)
        tell(doctor, DOCTOR_FINE, about("doctor.mail_sent", to), NULL);
    else if (result == SEND_NEVER)
        tell(doctor, DOCTOR_MEND, about("doctor.no_such_address", to), detail);
    else if (smtp_cause(doctor->smtp) == CAUSE_OTHER)
        tell(doctor, DOCTOR_MEND, about("doctor.mail_refused", to), detail);
    else
        tell(doctor, DOCTOR_MEND, sending_advice(doctor), detail);
}

/* How many TXT records at `name` match, or -1 if DNS gives no answer. */
static int count_records(const Doctor *doctor, const char *name, const char *pattern)
{
    g_auto(GStrv) records = dns_text_records(doctor->plan->dns_server, name);
    int count = 0;
    for (char **record = records; record && *record; record++)
        count += g_regex_match_simple(pattern, *record, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return records ? count : -1;
}

/* A domain without a DMARC record takes that of a domain above it. */
static int count_dmarc_records(const Doctor *doctor, const char *domain)
{
    int count = 0;
    for (; !count && strchr(domain, '.'); domain = strchr(domain, '.') + 1) {
        g_autofree char *name = g_strconcat("_dmarc.", domain, NULL);
        count = count_records(doctor, name, "^v *= *DMARC1 *(;|$)");
    }
    return count;
}

static void judge_records(Doctor *doctor, const char *kind, int count, const char *missing)
{
    const char *code = count < 0    ? "doctor.dns_silent"
                       : count == 0 ? missing
                       : count == 1 ? "doctor.record_fine"
                                    : "doctor.records_clash";
    tell(doctor, count == 1 ? DOCTOR_FINE : DOCTOR_NOTE,
         phrase(code, "{s:s, s:s}", "kind", kind, "domain", servers_domain(doctor->settings) + 1),
         NULL);
}

/* These names (RFC 2606) are in no public DNS. */
static bool is_reserved(const char *domain)
{
    return g_regex_match_simple("(^|\\.)(test|example|invalid|localhost|example\\.(com|net|org))$",
                                domain, G_REGEX_CASELESS, 0);
}

static void check_dns(Doctor *doctor)
{
    g_autofree char *domain = g_hostname_to_ascii(servers_domain(doctor->settings) + 1);
    if (!domain || (!doctor->plan->dns_server && is_reserved(domain)) || !begin(doctor, DOCTOR_DNS))
        return;
    judge_records(doctor, "SPF", count_records(doctor, domain, "^v=spf1( |$)"), "doctor.no_spf");
    judge_records(doctor, "DMARC", count_dmarc_records(doctor, domain), "doctor.no_dmarc");
}

static void forget(Doctor *doctor, Probe *probe)
{
    if (probe->token)
        store_status(doctor, probe, NULL, NULL);
    g_free(probe->token);
    g_free(probe->address);
    g_free(probe->status);
}

/* Hosts ban an address after five refused logins, so the same login is not tried twice. */
static bool login_is_known_wrong(const Doctor *doctor)
{
    const Settings *settings = doctor->settings;
    return doctor->imap && imap_login_refused(doctor->imap) &&
           g_strcmp0(settings->mail.imap_user, settings->mail.smtp_user) == 0 &&
           g_strcmp0(settings->mail.imap_password, settings->mail.smtp_password) == 0;
}

DoctorResult doctor_examine(Club *club, const DoctorPlan *plan)
{
    g_autoptr(Smtp) smtp = servers_smtp_within(plan->settings, SERVER_PATIENCE);
    g_autoptr(Imap) imap = servers_imap_within(plan->settings, SERVER_PATIENCE);
    Doctor doctor = {club, plan, plan->settings, smtp, imap};
    if (imap && begin(&doctor, DOCTOR_MAILBOX))
        check_mailbox(&doctor);
    if (!login_is_known_wrong(&doctor) && begin(&doctor, DOCTOR_SENDING)) {
        if (!smtp)
            tell(&doctor, DOCTOR_MEND, phrase("doctor.no_smtp", NULL),
                 "It goes into \"" CLUB_MAILBOX "\" in the club's folder. Set mail.smtp.");
        else if (make_round_trip(&doctor) && plan->to && !doctor.faults &&
                 begin(&doctor, DOCTOR_REAL_MAIL))
            send_real_mail(&doctor);
    }
    if (plan->check_dns)
        check_dns(&doctor);
    DoctorResult result = {!doctor.faults && !is_cancelled(&doctor),
                           is(&doctor.plus, PROBE_ARRIVED)};
    forget(&doctor, &doctor.plain);
    forget(&doctor, &doctor.plus);
    return result;
}
