#include "daemon/mail/doctor.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/base/secret.h"
#include "daemon/base/words.h"
#include "daemon/club/inbox.h"
#include "daemon/mail/in/inbox.h"
#include "daemon/mail/servers.h"
#include "daemon/mail/transport/mime_mail.h"
#include "daemon/query/mail.h"

enum { LOOK_EVERY = G_USEC_PER_SEC / 2, PLUS_PATIENCE = 10 };

typedef enum { FINE, NOTE, MEND } Verdict;

typedef struct {
    char *token, *address, *status;
} Probe;

typedef struct {
    Club *club;
    const Settings *settings;
    Imap *imap;
    guint32 last_uid;
    Probe plain, plus;
    int faults;
} Doctor;

G_GNUC_PRINTF(3, 4) static void tell(Doctor *doctor, Verdict verdict, const char *format, ...)
{
    static const char *const LABELS[] = {"ok  ", "note", "MEND"};
    va_list values;
    va_start(values, format);
    g_autofree char *finding = g_strdup_vprintf(format, values);
    va_end(values);
    printf("%s  %s\n", LABELS[verdict], finding);
    fflush(stdout);
    doctor->faults += verdict == MEND;
}

static bool daemon_runs(const Club *club)
{
    g_autofree char *path = club_path(club, "serve.lock");
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool locked = flock(file, LOCK_SH | LOCK_NB) != 0;
    close(file);
    return locked;
}

static void check_settings(Doctor *doctor)
{
    const Settings *settings = doctor->settings;
    const char *url = doctor->club->url;
    if (!settings->club.url)
        tell(doctor, NOTE,
             "Links in mail lead to %s. Set club.url to the address that members use.", url);
    else if (!g_str_has_prefix(url, "https:"))
        tell(
            doctor, NOTE,
            "club.url is not https, so sign-in links travel in the clear and one-click unsubscribing won't be offered.");
    else
        tell(doctor, FINE, "Links in mail lead to %s.", url);
    if (g_str_equal(servers_domain(settings), "@localhost"))
        tell(doctor, NOTE,
             "Mail comes from %s, which other hosts refuse. Set mail.from and mail.reply.",
             settings->mail.from);
    if (!daemon_runs(doctor->club))
        tell(doctor, NOTE,
             "The daemon is not running. Until `turnpost serve` runs, members get no mail.");
}

static void check_queue(Doctor *doctor)
{
    g_auto(ReadTx) tx = read_begin(doctor->club, 0);
    json_auto_t *health = query_mail_health(&tx);
    size_t paused = json_array_size(json_object_get(health, "paused"));
    if (field_text(health, "last_trouble") || paused)
        tell(doctor, NOTE,
             "Mails waiting: %d. Failed lately: %d. Paused addresses: %zu. See %s/desk/mail.",
             (int)field_int(health, "owed"), (int)field_int(health, "failed"), paused,
             doctor->club->url);
}

/* Sets last_uid, so that only what comes from now on is looked at. */
static bool open_mailbox(Doctor *doctor, GError **error)
{
    ImapStatus status = {0};
    if (!imap_status(doctor->imap, &status, error))
        return false;
    for (doctor->last_uid = MAX(status.uid_next, 1) - 1;;) {
        g_autoptr(GArray) messages = imap_list_after(doctor->imap, doctor->last_uid, error);
        if (!messages || !messages->len)
            return messages != NULL;
        doctor->last_uid = g_array_index(messages, ImapMessage, messages->len - 1).uid;
    }
}

static void check_mailbox(Doctor *doctor)
{
    g_autoptr(GError) error = NULL;
    if (doctor->imap && open_mailbox(doctor, &error))
        tell(doctor, FINE, "The IMAP mailbox can be read.");
    else if (doctor->imap)
        tell(doctor, MEND, "%s", error->message);
}

/* It answers itself, so that its token is found however the address or id is rewritten. */
static GBytes *probe_mail(const Doctor *doctor, const Probe *probe)
{
    const Settings *settings = doctor->settings;
    g_autofree char *id = g_strconcat(probe->token, servers_domain(settings), NULL);
    return mime_mail_write(&(MimeMail){.from_name = settings->club.name,
                                       .from = settings->mail.from,
                                       .to_name = settings->club.name,
                                       .to = probe->address,
                                       .subject = "A test by turnpost doctor",
                                       .message_id = id,
                                       .in_reply_to = id,
                                       .kind = "doctor",
                                       .language = "en",
                                       .date = club_now(doctor->club),
                                       .text = "This tests the club's mail. You can delete it.\n"});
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

static bool send_probe(Doctor *doctor, Smtp *smtp, Probe *probe)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) mime = probe_mail(doctor, probe);
    if (!store_status(doctor, probe, PROBE_AWAITED, &error))
        probe->status = words_for_error(&(Locale){LANGUAGE_EN}, error);
    else if (smtp_send(smtp, doctor->settings->mail.from, probe->address, mime, &probe->status) ==
             SEND_DONE)
        probe->status = g_strdup(PROBE_AWAITED);
    return is(probe, PROBE_AWAITED);
}

/* Members' replies are left for the daemon, which goes by its own place in the mailbox. */
static void look_at_message(Doctor *doctor, guint32 uid, int fd)
{
    imap_fetch(doctor->imap, uid, fd, INCOMING_MAX_KEPT, NULL);
    g_autoptr(Incoming) incoming = incoming_read(fd, INCOMING_RAW, NULL, NULL);
    if (!incoming)
        return;
    WriteTx tx = write_begin(doctor->club, 0);
    if (write_end(&tx, inbox_record_probe(&tx, incoming), NULL))
        imap_mark_seen(doctor->imap, uid, NULL);
}

static void look_in_mailbox(Doctor *doctor)
{
    if (!imap_status(doctor->imap, &(ImapStatus){0}, NULL))
        return;
    g_autoptr(GArray) messages = imap_list_after(doctor->imap, doctor->last_uid, NULL);
    for (guint i = 0; messages && i < messages->len; i++) {
        int fd = club_scratch_file(doctor->club);
        if (fd < 0)
            return;
        doctor->last_uid = g_array_index(messages, ImapMessage, i).uid;
        look_at_message(doctor, doctor->last_uid, fd);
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

static void await_probes(Doctor *doctor, int seconds)
{
    gint64 began = g_get_monotonic_time();
    while (is(&doctor->plain, PROBE_AWAITED) || is(&doctor->plus, PROBE_AWAITED)) {
        gint64 waited = (g_get_monotonic_time() - began) / G_USEC_PER_SEC;
        bool needless = !doctor->settings->mail.plus && !is(&doctor->plain, PROBE_AWAITED);
        if (waited >= (needless ? MIN(seconds, PLUS_PATIENCE) : seconds))
            return;
        g_usleep(LOOK_EVERY);
        if (doctor->imap)
            look_in_mailbox(doctor);
        read_status(doctor, &doctor->plain);
        read_status(doctor, &doctor->plus);
    }
}

static const char *way_in_advice(const Doctor *doctor)
{
    if (doctor->imap)
        return "Check that mail.imap is the mailbox of mail.reply, and look in its spam folder.";
    if (!doctor->settings->inbound.secret)
        return "Set mail.imap, or a webhook and inbound.secret, or have your mail server pipe it to "
               "`turnpost deliver`.";
    return daemon_runs(doctor->club)
               ? "Check the webhook's address and password at your provider, and the domain's MX."
               : "A webhook needs the daemon: start `turnpost serve` and try again.";
}

static void judge(Doctor *doctor, int seconds)
{
    const Probe *plain = &doctor->plain, *plus = &doctor->plus;
    bool uses_plus = doctor->settings->mail.plus;
    if (is(plain, PROBE_ARRIVED))
        tell(doctor, FINE, "A mail to %s came back to the club.", plain->address);
    else if (is(plain, PROBE_AWAITED))
        tell(doctor, MEND, "A mail to %s did not come back within %d s. %s", plain->address,
             seconds, way_in_advice(doctor));
    else
        tell(doctor, MEND, "A mail to %s failed. %s Check mail.reply.", plain->address,
             plain->status);
    if (is(plus, PROBE_ARRIVED))
        tell(doctor, uses_plus ? FINE : NOTE, "Plus addresses work%s.",
             uses_plus ? "" : ", so you can set mail.plus = true, which is sturdier");
    else if (is(plain, PROBE_ARRIVED))
        tell(doctor, uses_plus ? MEND : FINE, "A mail to %s did not come back%s", plus->address,
             uses_plus ? ", so members' replies won't either. Set mail.plus = false."
                       : ", and mail.plus is rightly false.");
}

static void forget(Doctor *doctor, Probe *probe)
{
    store_status(doctor, probe, NULL, NULL);
    g_free(probe->token);
    g_free(probe->address);
    g_free(probe->status);
}

static void make_round_trip(Doctor *doctor, Smtp *smtp, int seconds)
{
    doctor->plain = (Probe){secret_new(), g_strdup(doctor->settings->mail.reply)};
    doctor->plus.token = secret_new();
    doctor->plus.address = servers_plus_address(doctor->settings, doctor->plus.token);
    bool can_return = !doctor->faults;
    if (!send_probe(doctor, smtp, &doctor->plain)) {
        tell(doctor, MEND, "%s", doctor->plain.status);
    } else {
        tell(doctor, FINE, "The SMTP server takes the club's mail.");
        if (can_return) {
            send_probe(doctor, smtp, &doctor->plus);
            await_probes(doctor, seconds);
            judge(doctor, seconds);
        }
    }
    forget(doctor, &doctor->plain);
    forget(doctor, &doctor->plus);
}

bool doctor_examine(Club *club, int seconds)
{
    g_autoptr(Smtp) smtp = servers_smtp(club->settings);
    g_autoptr(Imap) imap = servers_imap(club->settings);
    Doctor doctor = {club, club->settings, imap};
    check_settings(&doctor);
    check_queue(&doctor);
    check_mailbox(&doctor);
    if (smtp)
        make_round_trip(&doctor, smtp, seconds);
    else
        tell(&doctor, MEND, "No mail is sent: it goes into %s/" CLUB_MAILBOX ". Set mail.smtp.",
             club->folder);
    puts(doctor.faults ? "Mail does not work yet. docs/hosts/mail.md has the recipes."
                       : "Mail works.");
    return !doctor.faults;
}
