#include "daemon/mail/servers.h"

#include <string.h>

/* A shared host refuses a client that greets it with one of the host's own domains. A machine
 * without a full name of its own gives an address, as mail programs do. */
static const char *helo_name(const Settings *settings)
{
    const char *name = g_get_host_name();
    bool is_own = strchr(name, '.') && !g_str_has_prefix(name, "localhost") &&
                  g_ascii_strcasecmp(name, servers_domain(settings) + 1) != 0 &&
                  g_ascii_strcasecmp(name, strrchr(settings->mail.reply, '@') + 1) != 0;
    return is_own ? name : "127.0.0.1";
}

Smtp *servers_smtp_within(const Settings *settings, int timeout)
{
    MailServer server = {settings->mail.smtp, settings->mail.smtp_user,
                         settings->mail.smtp_password, settings->mail.ca_file, timeout};
    return server.url ? smtp_new(&server, helo_name(settings)) : NULL;
}

Imap *servers_imap_within(const Settings *settings, int timeout)
{
    MailServer server = {settings->mail.imap, settings->mail.imap_user,
                         settings->mail.imap_password, settings->mail.ca_file, timeout};
    return server.url ? imap_new(&server) : NULL;
}

Smtp *servers_smtp(const Settings *settings)
{
    return servers_smtp_within(settings, 0);
}

Imap *servers_imap(const Settings *settings)
{
    return servers_imap_within(settings, 0);
}

/* It differs from the Message-ID, since a mail that refers to itself upsets threading. */
char *servers_token_reference(const Settings *settings, const char *token)
{
    return g_strconcat(token, "@ref.", servers_domain(settings) + 1, NULL);
}

char *servers_plus_address(const Settings *settings, const char *token)
{
    const char *reply = settings->mail.reply, *at = strrchr(reply, '@');
    return g_strdup_printf("%.*s+%s%s", (int)(at - reply), reply, token, at);
}

const char *servers_domain(const Settings *settings)
{
    return strrchr(settings->mail.from, '@');
}
