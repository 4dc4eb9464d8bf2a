/* What smtp.c and imap.c share: a libcurl handle that is set up safely, and words for its faults.
 */
#pragma once

#include "daemon/mail/transport/server.h"

#include <curl/curl.h>
#include <stdatomic.h>

typedef struct {
    MailProtocol protocol;
    MailServer server; /* our own copy */
    GStringChunk *strings;
    const char *address; /* host:port */
    CURL *curl;          /* NULL while closed */
    char curl_error[CURL_ERROR_SIZE];
    GString *reply; /* the server's answer to the last command */
    atomic_bool aborted;

    /* If set, hears each command that libcurl sends. */
    void (*on_command)(const char *line, void *data);
    void *data;

    /* Of the last connection_perform. */
    MailCause cause;
    bool login_refused, login_tried, offers_oauth;

    bool any_mechanism; /* the server has neither PLAIN nor LOGIN, so libcurl chooses */
} Connection;

/* The struct must stay where it is until connection_clear. */
void connection_init(Connection *connection, MailProtocol protocol, const MailServer *server);
void connection_clear(Connection *connection);

/* Makes `curl` if there is none. The server is first contacted by connection_perform. */
bool connection_prepare(Connection *connection, GError **error);
CURLcode connection_perform(Connection *connection);

/* Says goodbye without waiting for an answer. */
void connection_close(Connection *connection);

/* Sets `error` to what went wrong and what to mend. Returns false. */
bool connection_fail(const Connection *connection, CURLcode code, GError **error);

/* What a server said, cut short, on one line and without the password. */
char *connection_quote(const Connection *connection, const char *said);
