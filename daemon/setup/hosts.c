#include "daemon/setup/hosts.h"

#include <string.h>

#include "daemon/mail/transport/dns.h"
#include "daemon/setup/autoconfig.h"
#include "daemon/setup/providers.h"
#include "engine/refusal.h"

typedef struct {
    const char *name;
    int tls_port, starttls_port;
} Protocol;

static const Protocol PROTOCOLS[] = {{"imap", 993, 143}, {"smtp", 465, 587}};

static bool check_usable(const json_t *provider, GError **error)
{
    return !field_flag(provider, "unusable") ||
           refuse(error, REFUSED_BY_RULES, "setup.microsoft", NULL);
}

bool hosts_check_usable(const char *host, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(host, -1);
    json_auto_t *provider = provider_of_server(lower);
    return check_usable(provider, error);
}

/* Autoconfig's placeholders. */
static char *fill_in(const char *pattern, const char *address)
{
    const char *at = strrchr(address, '@');
    g_autofree char *local = g_strndup(address, (gsize)(at - address));
    GString *text = g_string_new(pattern);
    g_string_replace(text, "%EMAILADDRESS%", address, 0);
    g_string_replace(text, "%EMAILLOCALPART%", local, 0);
    g_string_replace(text, "%EMAILDOMAIN%", at + 1, 0);
    return g_string_free(text, false);
}

static void add_server(json_t *answers, const Protocol *protocol, const json_t *row,
                       const char *address)
{
    g_autofree char *user_key = g_strconcat(protocol->name, "_user", NULL);
    const char *given_url = field_text(row, protocol->name), *given = field_text(row, user_key);
    g_autofree char *user = fill_in(given ? given : address, address);
    g_autofree char *text = fill_in(given_url ? given_url : "", address);
    g_autoptr(GUri) url = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    bool tls = !url || g_str_has_suffix(g_uri_get_scheme(url), "s");
    int port = url ? g_uri_get_port(url) : -1;
    if (port < 0)
        port = tls ? protocol->tls_port : protocol->starttls_port;
    const char *host = url && g_uri_get_host(url) ? g_uri_get_host(url) : "";
    json_object_set_new(answers, protocol->name,
                        json_pack("{s:s, s:o, s:s, s:s, s:s}", "host", host, "port",
                                  json_sprintf("%d", port), "security", tls ? "tls" : "starttls",
                                  "user", user, "path", url ? g_uri_get_path(url) : ""));
}

static json_t *answers_from(const json_t *row, const char *address)
{
    const char *hint = field_text(row, "hint");
    json_t *answers = json_pack(
        "{s:b, s:s?, s:o, s:o, s:s}", "found", row != NULL, "provider", field_text(row, "name"),
        "hint", phrase(hint ? hint : "setup.hint.other", NULL), "daily_limit",
        json_sprintf("%d", (int)field_int(row, "daily_limit")), "password", "");
    for (size_t i = 0; i < G_N_ELEMENTS(PROTOCOLS); i++)
        add_server(answers, &PROTOCOLS[i], row, address);
    return answers;
}

static json_t *provider_by_mx(const Settings *settings, const char *domain)
{
    g_auto(GStrv) hosts = dns_mail_hosts(settings->mail.dns, domain);
    json_t *row = NULL;
    for (char **host = hosts; host && *host && !row; host++) {
        g_autofree char *lower = g_ascii_strdown(*host, -1);
        row = provider_of_server(lower);
    }
    return row;
}

/* The internet knows nothing of these (RFC 2606), so it is not asked. */
static bool is_reserved(const char *domain)
{
    static const char *const NAMES[] = {"test", "example", "invalid", "localhost", NULL};
    const char *dot = strrchr(domain, '.');
    return g_strv_contains(NAMES, dot ? dot + 1 : domain);
}

json_t *hosts_find(const Settings *settings, const char *address, GError **error)
{
    g_autofree char *domain = g_ascii_strdown(strrchr(address, '@') + 1, -1);
    json_auto_t *row = provider_of_domain(domain);
    if (!row && (settings->mail.dns || !is_reserved(domain)))
        row = provider_by_mx(settings, domain);
    if (!row && (settings->mail.autoconfig || !is_reserved(domain)))
        row = autoconfig_find(settings, domain);
    json_auto_t *answers = answers_from(row, address);
    return check_usable(row, error) &&
                   hosts_check_usable(field_text(json_object_get(answers, "imap"), "host"), error)
               ? json_incref(answers)
               : NULL;
}

json_t *hosts_in_settings(const Settings *settings)
{
    json_auto_t *row =
        json_pack("{s:s?, s:s?, s:s?, s:s?, s:I}", "imap", settings->mail.imap, "imap_user",
                  settings->mail.imap_user, "smtp", settings->mail.smtp, "smtp_user",
                  settings->mail.smtp_user, "daily_limit", (json_int_t)settings->mail.daily_limit);
    return answers_from(row, settings->mail.reply);
}
