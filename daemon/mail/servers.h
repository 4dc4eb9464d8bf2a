/* The club's mail servers and addresses, from its settings. */
#pragma once

#include "daemon/mail/transport/imap.h"
#include "daemon/mail/transport/smtp.h"
#include "daemon/store/settings.h"

/* NULL if there is none. They contact nobody. */
Smtp *servers_smtp(const Settings *settings);
Imap *servers_imap(const Settings *settings);

/* The same, for somebody who waits: they give up after `timeout` seconds of silence. */
Smtp *servers_smtp_within(const Settings *settings, int timeout);
Imap *servers_imap_within(const Settings *settings, int timeout);

/* An id for References that holds the token. It reaches the reply where a host replaces the
 * Message-ID and has no plus addresses. */
char *servers_token_reference(const Settings *settings, const char *token);

/* mail.reply with +TOKEN. */
char *servers_plus_address(const Settings *settings, const char *token);

/* "@example.org", of mail.from. */
const char *servers_domain(const Settings *settings);
