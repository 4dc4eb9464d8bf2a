/* The club's mail servers and addresses, from its settings. */
#pragma once

#include "daemon/mail/transport/imap.h"
#include "daemon/mail/transport/smtp.h"
#include "daemon/store/settings.h"

/* NULL if there is none. They contact nobody. */
Smtp *servers_smtp(const Settings *settings);
Imap *servers_imap(const Settings *settings);

/* mail.reply with +TOKEN. */
char *servers_plus_address(const Settings *settings, const char *token);

/* "@example.org", of mail.from. */
const char *servers_domain(const Settings *settings);
