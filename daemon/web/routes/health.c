/* For monitors: whether all is well, and numbers in Prometheus's text format. */
#include <glib/gstdio.h>

#include "daemon/club/desk.h"
#include "daemon/query/desk.h"
#include "daemon/query/mail.h"
#include "daemon/store/club.h"
#include "daemon/transfer/daily_backup.h"
#include "daemon/web/exchange.h"
#include "daemon/web/respond.h"

enum { MAIL_STUCK_AFTER = 15 * MINUTE };

/* The probe is not an action: it changes nothing that a member sees. */
static bool can_write(Request *request)
{
    WriteTx tx = request_write(request);
    club_probe_storage(&tx);
    return write_end(&tx, true, NULL) && club_has_room(request->club);
}

/* A member's full mailbox or wrong address is not our trouble, and doesn't count. */
static const char *mail_state(const json_t *health, Time now)
{
    Time down = field_int(health, "down_since"), delayed = field_int(health, "delayed_since");
    if (!down && !delayed)
        return "ok";
    Time since = MIN(down ? down : now, delayed ? delayed : now);
    return now - since > MAIL_STUCK_AFTER ? "stuck" : "retrying";
}

static const char *imap_state(const Request *request, const json_t *imap, Time now)
{
    Time last_good = MAX(field_int(imap, "last_good"), request->traffic->started);
    Time allowed = MAIL_STUCK_AFTER + request->club->settings->mail.imap_every;
    return json_is_object(imap) && now - last_good > allowed ? "stuck" : "ok";
}

static bool show_health(Request *request, GError **error)
{
    bool writable = can_write(request);
    ReadTx *tx = request_read(request);
    json_auto_t *health = query_mail_health(tx);
    const char *out = mail_state(health, tx->now);
    const char *in = imap_state(request, json_object_get(health, "imap"), tx->now);
    g_autofree char *damage = alarm_reason(request->club, ALARM_DAMAGE);
    g_autofree char *no_backup = alarm_reason(request->club, ALARM_BACKUP);
    const char *database = writable ? "ok" : "cannot write";
    bool well =
        writable && !damage && !no_backup && !g_str_equal(out, "stuck") && g_str_equal(in, "ok");
    return respond_json(request, well ? 200 : 503,
                        json_pack("{s:s, s:s, s:s, s:s, s:s}", "status", well ? "ok" : "failing",
                                  "database", damage ? "damaged" : database, "backup",
                                  no_backup ? "failing" : "ok", "mail_out", out, "mail_in", in));
}

static void add_gauge(GString *text, const char *name, const char *help, gint64 value)
{
    g_string_append_printf(
        text, "# HELP turnpost_%s %s\n# TYPE turnpost_%s gauge\nturnpost_%s %" G_GINT64_FORMAT "\n",
        name, help, name, name, value);
}

static gint64 file_size(const Club *club, const char *name)
{
    g_autofree char *path = club_path(club, name);
    GStatBuf status = {0};
    return g_stat(path, &status) == 0 ? status.st_size : 0;
}

static void add_traffic(GString *text, Traffic *traffic)
{
    add_gauge(text, "start_time_seconds", "When the daemon started.", traffic->started);
    add_gauge(text, "http_connections", "Open connections.",
              connections_open(traffic->connections));
    g_string_append(text,
                    "# HELP turnpost_http_answers_total Answers, by the class of their status.\n"
                    "# TYPE turnpost_http_answers_total counter\n");
    for (int digit = 2; digit <= 5; digit++)
        g_string_append_printf(
            text, "turnpost_http_answers_total{status=\"%dxx\"} %" G_GINT64_FORMAT "\n", digit,
            (gint64)traffic->answers[digit]);
}

static void add_mail(GString *text, const json_t *health)
{
    add_gauge(text, "mail_owed", "Mails that wait to be sent.", field_int(health, "owed"));
    add_gauge(text, "mail_oldest_owed_seconds", "How long the oldest of those has waited.",
              field_int(health, "oldest_owed_age"));
    add_gauge(text, "mail_failed", "Mails given up on in the last two weeks.",
              field_int(health, "failed"));
    add_gauge(text, "mail_paused_addresses", "Addresses that bounced.",
              (gint64)json_array_size(json_object_get(health, "paused")));
}

static void add_storage(GString *text, const Club *club)
{
    add_gauge(text, "database_bytes", "The size of the database.", file_size(club, CLUB_DATABASE));
    add_gauge(text, "wal_bytes", "The size of its write-ahead log.",
              file_size(club, CLUB_DATABASE "-wal"));
    add_gauge(text, "backup_time_seconds", "When the newest daily backup was made.",
              daily_backup_time(club));
}

static bool show_metrics(Request *request, GError **error)
{
    json_auto_t *counts = query_counts(request_read(request));
    json_auto_t *health = query_mail_health(request_read(request));
    GString *text = g_string_new(NULL);
    add_gauge(text, "members", "Active members.", field_int(counts, "members"));
    add_gauge(text, "games_running", "Games under way.", field_int(counts, "games_running"));
    add_gauge(text, "games_stored", "All games.", field_int(counts, "games_started"));
    add_gauge(text, "results", "Results in the archive.", field_int(counts, "results"));
    add_mail(text, health);
    add_storage(text, request->club);
    add_traffic(text, request->traffic);
    return respond_bytes(request, "text/plain; version=0.0.4; charset=utf-8",
                         g_string_free_to_bytes(text));
}

const Route routes_health[] = {
    {GET, "/health", NULL, FOR_ANYONE, .handler = show_health},
    {GET, "/metrics", NULL, FOR_ORGANISERS, .handler = show_metrics},
    {0},
};
