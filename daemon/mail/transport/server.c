/* URLs are read by libcurl's own parser, so the host that we judge is the host that it calls. */
#include "daemon/mail/transport/server.h"

#include <curl/curl.h>
#include <gio/gio.h>
#include <string.h>

G_DEFINE_QUARK(turnpost_mail_server_error, mail_server_error)

/* Empty if the URL is bad or has no such part. */
static char *url_part(const char *url, CURLUPart which, unsigned flags)
{
    CURLU *parsed = curl_url();
    char *part = NULL;
    if (url && curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK)
        curl_url_get(parsed, which, &part, flags);
    char *copy = g_strdup(part ? part : "");
    curl_free(part);
    curl_url_cleanup(parsed);
    return copy;
}

static const char *url_fault(const char *scheme, const char *url)
{
    g_autofree char *given = url_part(url, CURLUPART_SCHEME, 0);
    g_autofree char *secure = g_strconcat(scheme, "s", NULL);
    g_autofree char *port = url_part(url, CURLUPART_PORT, 0);
    if (!url || !strstr(url, "://"))
        return "doesn't say which protocol to use";
    if (strchr(url, '@'))
        return "holds a user or password, which have settings of their own";
    if (!*given)
        return "has no valid protocol, host and port";
    if (!g_str_equal(given, scheme) && !g_str_equal(given, secure))
        return "is for another protocol";
    if (strpbrk(url, "?#;"))
        return "has something after a ?, # or ;";
    if (g_str_equal(given, scheme) && (g_str_equal(port, "465") || g_str_equal(port, "993")))
        return "names a port that speaks TLS from the start, so its protocol needs an s";
    return NULL;
}

/* The message doesn't repeat the URL, which may hold a password. */
bool mail_server_check_url(MailProtocol protocol, const char *url, GError **error)
{
    const char *scheme = protocol == MAIL_SMTP ? "smtp" : "imap";
    const char *fault = url_fault(scheme, url);
    if (fault)
        g_set_error(error, MAIL_SERVER_ERROR, MAIL_SERVER_BAD_SETTING,
                    "The URL in mail.%s %s. Write it like %s.", scheme, fault,
                    protocol == MAIL_SMTP
                        ? "smtps://mail.example.org or smtp://mail.example.org:587"
                        : "imaps://mail.example.org or imaps://mail.example.org/Folder");
    return !fault;
}

static bool is_loopback(const char *url)
{
    g_autofree char *host = url_part(url, CURLUPART_HOST, 0);
    /* libcurl answers for this name itself, without asking DNS. */
    if (g_ascii_strcasecmp(host, "localhost") == 0)
        return true;
    g_autoptr(GInetAddress) address =
        g_inet_address_new_from_string(g_strstrip(g_strdelimit(host, "[]", ' ')));
    return address && g_inet_address_get_is_loopback(address);
}

MailTls mail_server_tls(const MailServer *server)
{
    bool remote = !is_loopback(server->url);
    return (MailTls){.required = remote,
                     .verified = remote || (server->ca_file && *server->ca_file)};
}

char *mail_server_address(const MailServer *server)
{
    g_autofree char *host = url_part(server->url, CURLUPART_HOST, 0);
    g_autofree char *port = url_part(server->url, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    return g_strconcat(host, *host ? ":" : "", port, NULL);
}

char *mail_server_path(const MailServer *server)
{
    g_autofree char *path = url_part(server->url, CURLUPART_PATH, CURLU_URLDECODE);
    return g_strdup(path + (path[0] == '/'));
}
