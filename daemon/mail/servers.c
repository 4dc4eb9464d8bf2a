#include "daemon/mail/servers.h"

#include <string.h>

Smtp *servers_smtp(const Settings *settings)
{
    MailServer server = {settings->mail.smtp, settings->mail.smtp_user,
                         settings->mail.smtp_password, settings->mail.ca_file};
    return server.url ? smtp_new(&server, servers_domain(settings) + 1) : NULL;
}

Imap *servers_imap(const Settings *settings)
{
    MailServer server = {settings->mail.imap, settings->mail.imap_user,
                         settings->mail.imap_password, settings->mail.ca_file};
    return server.url ? imap_new(&server) : NULL;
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
