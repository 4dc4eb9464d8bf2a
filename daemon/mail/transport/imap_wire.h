/* One IMAP command and its answer. libcurl connects, starts TLS and logs in, but the commands are
 * sent from here: its own fetch marks a message seen, and it silently cuts long answers. */
#pragma once

#include "daemon/mail/transport/connection.h"

typedef struct {
    int fd;
    size_t room;   /* what may still be written */
    bool found;    /* the answer held a message */
    bool overflow; /* and it was longer than the room */
} ImapSink;

typedef struct {
    const char *command; /* without tag or line end */
    const char *refusal; /* what it means if the server says no, and the way out */
    ImapSink *sink;      /* where a message in the answer goes; may be NULL */
} ImapRequest;

bool imap_wire_connect(Connection *connection, GError **error);

/* The answer's lines, without literals. Any failure but a refusal closes the connection. */
GPtrArray *imap_wire_ask(Connection *connection, const ImapRequest *request, GError **error);

/* Any UTF-8 as a quoted string, in the modified UTF-7 that folder names use. */
char *imap_wire_folder(const char *name);

/* As a quoted string; NULL unless it is printable ASCII. */
char *imap_wire_string(const char *text);
