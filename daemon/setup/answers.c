#include "daemon/setup/answers.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/member.h"
#include "daemon/setup/hosts.h"

enum { LONGEST_CLUB_NAME = 100 };

static char *zone_at_first(const Settings *settings)
{
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    g_autoptr(GTimeZone) known = input_zone(g_time_zone_get_identifier(local));
    const char *set = g_time_zone_get_identifier(settings->club.timezone);
    return g_strdup(known && g_str_equal(set, "UTC") ? g_time_zone_get_identifier(known) : set);
}

json_t *answers_at_first(ReadTx *tx, Language reader)
{
    const Settings *now = tx->club->settings;
    g_autoptr(Settings) usual = settings_new();
    g_autoptr(GArray) organisers = db_organisers(tx->db);
    g_autoptr(Member) organiser =
        organisers->len ? db_member(tx->db, g_array_index(organisers, Id, 0)) : NULL;
    bool named = !g_str_equal(now->club.name, usual->club.name);
    bool has_mailbox = now->mail.smtp && now->mail.imap;
    g_autofree char *zone = zone_at_first(now);
    json_t *answers = json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s}", "club_name", named ? now->club.name : "",
        "language", language_code(named ? now->club.language : reader), "timezone", zone, "name",
        organiser ? organiser->name : "", "email", organiser ? organiser->email : "", "website",
        now->club.url && now->club.web ? "yes" : "no", "url", now->club.url ? now->club.url : "",
        "mailbox", has_mailbox ? now->mail.reply : "");
    if (has_mailbox) {
        json_object_update_new(answers, hosts_in_settings(now));
        json_object_set_new(answers, "hosts_for", json_string(now->mail.reply));
    }
    return answers;
}

static bool has_website(const json_t *answers)
{
    return g_str_equal(field_text(answers, "website"), "yes");
}

Id answers_add_organiser(WriteTx *tx, const json_t *answers, GError **error)
{
    Member wanted = {.name = (char *)field_text(answers, "name"),
                     .email = (char *)field_text(answers, "email"),
                     .language = (char *)field_text(answers, "language"),
                     .organiser = true};
    g_autoptr(Member) known = db_member(tx->db, db_member_named(tx->db, wanted.name));
    if (!known || !known->email || g_ascii_strcasecmp(known->email, wanted.email) != 0)
        return club_member_add(tx, &wanted, error);
    return club_member_appoint(tx, known->id, true, error) ? known->id : 0;
}

static bool check_organiser(Club *club, const json_t *answers, GError **error)
{
    WriteTx tx = write_begin(club, 0);
    Id id = answers_add_organiser(&tx, answers, error);
    write_end(&tx, false, error);
    return id && !*error;
}

bool answers_check_club(Club *club, const json_t *answers, GError **error)
{
    const char *name = field_text(answers, "club_name"), *url = field_text(answers, "url");
    const char *mailbox = field_text(answers, "mailbox"), *zone = field_text(answers, "timezone");
    g_autoptr(Settings) scratch = settings_new();
    g_autoptr(GTimeZone) known_zone = input_zone(zone);
    if (!*name || g_utf8_strlen(name, -1) > LONGEST_CLUB_NAME)
        return refuse(error, REFUSED_BY_RULES, "setup.club_name", "{s:i}", "most",
                      LONGEST_CLUB_NAME);
    if (!known_zone)
        return refuse(error, REFUSED_BY_RULES, "member.bad_timezone", "{s:s}", "zone", zone);
    if (has_website(answers) && !(*url && settings_set(scratch, "club.url", url, NULL)))
        return refuse(error, REFUSED_BY_RULES, "setup.bad_url", NULL);
    if (!check_organiser(club, answers, error) || !member_check_address(mailbox, error))
        return false;
    return g_ascii_strcasecmp(mailbox, field_text(answers, "email")) != 0 ||
           refuse(error, REFUSED_BY_RULES, "setup.same_mailbox", NULL);
}

static bool check_server(const json_t *server, GError **error)
{
    const char *host = field_text(server, "host"), *port = field_text(server, "port");
    bool is_name = *host && !host[strspn(host, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-")];
    if (!is_name && !g_hostname_is_ip_address(host))
        return refuse(error, REFUSED_BY_RULES, "setup.bad_host", "{s:s}", "host", host);
    if (!g_ascii_string_to_unsigned(port, 10, 1, G_MAXUINT16, NULL, NULL))
        return refuse(error, REFUSED_BY_RULES, "setup.bad_port", "{s:s}", "port", port);
    return hosts_check_usable(host, error);
}

bool answers_check_mailbox(const json_t *answers, GError **error)
{
    const char *limit = field_text(answers, "daily_limit");
    if (!check_server(json_object_get(answers, "imap"), error) ||
        !check_server(json_object_get(answers, "smtp"), error))
        return false;
    if (*limit && !g_ascii_string_to_unsigned(limit, 10, 0, G_MAXINT, NULL, NULL))
        return refuse(error, REFUSED_BY_RULES, "setup.bad_limit", NULL);
    return *field_text(answers, "password") ||
           refuse(error, REFUSED_BY_RULES, "setup.no_password", NULL);
}

static char *server_address(const char *protocol, const json_t *server)
{
    bool tls = g_str_equal(field_text(server, "security"), "tls");
    g_autofree char *scheme = g_strconcat(protocol, tls ? "s" : "", NULL);
    return g_uri_join(G_URI_FLAGS_ENCODED, scheme, NULL, field_text(server, "host"),
                      (int)input_count(field_text(server, "port")), field_text(server, "path"),
                      NULL, NULL);
}

static void set(json_t *changes, const char *key, const char *value)
{
    json_object_set_new(changes, key, json_string(value));
}

static json_t *changes_for(const json_t *answers)
{
    const json_t *imap = json_object_get(answers, "imap"), *smtp = json_object_get(answers, "smtp");
    g_autofree char *imap_url = server_address("imap", imap);
    g_autofree char *smtp_url = server_address("smtp", smtp);
    json_t *changes = json_object();
    set(changes, "club.name", field_text(answers, "club_name"));
    set(changes, "club.language", field_text(answers, "language"));
    set(changes, "club.timezone", field_text(answers, "timezone"));
    set(changes, "club.web", has_website(answers) ? "true" : "false");
    if (has_website(answers))
        set(changes, "club.url", field_text(answers, "url"));
    set(changes, "mail.from", field_text(answers, "mailbox"));
    set(changes, "mail.reply", field_text(answers, "mailbox"));
    set(changes, "mail.daily_limit", field_text(answers, "daily_limit"));
    set(changes, "mail.imap", imap_url);
    set(changes, "mail.imap_user", field_text(imap, "user"));
    set(changes, "mail.imap_password", field_text(answers, "password"));
    set(changes, "mail.smtp", smtp_url);
    set(changes, "mail.smtp_user", field_text(smtp, "user"));
    set(changes, "mail.smtp_password", field_text(answers, "password"));
    return changes;
}

/* Otherwise the password could go to another host than the one that was shown. */
static bool check_overrides(const Club *club, const json_t *changes, GError **error)
{
    for (char **override = club->overrides; override && *override; override++) {
        g_auto(GStrv) parts = g_strsplit(*override, "=", 2);
        g_autofree char *key = g_ascii_strdown(parts[0], -1);
        const char *wanted = field_text(changes, key);
        if (wanted && !g_str_equal(wanted, parts[1]))
            return refuse(error, REFUSED_BY_RULES, "setup.overridden", "{s:s}", "key", key);
    }
    return true;
}

static GBytes *changed_file(const Club *club, json_t *changes, GError **error)
{
    g_autoptr(GBytes) file = club_settings_file(club, error);
    return file ? settings_rewrite(file, changes, error) : NULL;
}

static bool refuse_file(const GError *failure, GError **error)
{
    g_autofree char *why = g_utf8_make_valid(failure->message, -1);
    return refuse(error, REFUSED_BY_RULES, "setup.cannot_write", "{s:s}", "why", why);
}

Settings *answers_settings(const Club *club, const json_t *answers, GError **error)
{
    json_auto_t *changes = changes_for(answers);
    if (!check_overrides(club, changes, error))
        return NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) file = changed_file(club, changes, &failure);
    Settings *settings = file ? club_settings_from(club, file, &failure) : NULL;
    if (!settings)
        refuse_file(failure, error);
    return settings;
}

bool answers_write_settings(const Club *club, const json_t *answers, bool plus, GError **error)
{
    json_auto_t *changes = changes_for(answers);
    set(changes, "mail.plus", plus ? "true" : "false");
    g_autofree char *path = club_path(club, CLUB_SETTINGS);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) file = changed_file(club, changes, &failure);
    return (file &&
            g_file_set_contents_full(
                path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file),
                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, &failure)) ||
           refuse_file(failure, error);
}
