/* The one-time link that opens set-up. Only a command on the server makes one: whoever can redirect
 * the club's mail can read every hand. */
#pragma once

#include "daemon/store/write_tx.h"

/* A link works for a day, or until the next of its kind. The daemon's also ends as soon as the club
 * has an organiser. */
typedef enum { LINK_FROM_DAEMON, LINK_FROM_COMMAND, SETUP_LINK_KINDS } SetupLinkKind;

/* Makes a link, and returns the lines to print. The daemon's are "" if there is an organiser. */
char *setup_link_offer(Club *club, SetupLinkKind kind, GError **error);

/* Refuses unless this is a link's secret. */
bool setup_link_check(ReadTx *tx, const char *secret, GError **error);

/* Ends every link. */
void setup_link_spend(WriteTx *tx);
