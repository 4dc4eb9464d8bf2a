/* Tells a person's mail from a robot's. Reports are report.h's job. */
#pragma once

#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/mime.h"

/* INCOMING_REPLY, INCOMING_AUTO_REPLY or INCOMING_REACTION. The bodies are marked text. */
IncomingKind kind_of_mail(GMimeMessage *message, bool null_sender, bool has_token,
                          const char *plain, const char *html);
