/* Keeping slow clients from holding the server. libmicrohttpd only times silence, so a byte now
 * and then would keep a connection, and its thread, for ever. Here each has a deadline, and when
 * all places are taken, the one nearest to its deadline is closed. Those that have only just opened
 * are closed last. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    MOST_CONNECTIONS = 256,
    HEADER_SECONDS = 15, /* for a request's headers, idle time included */
    BODY_SECONDS = 15,   /* for its body, plus a second for each BODY_BYTES_A_SECOND that came */
    BODY_BYTES_A_SECOND = 8192,
    ANSWER_SECONDS = 120, /* to take our answer */
};

typedef struct Connections Connections;
typedef struct Connection Connection;

typedef enum { STAGE_HEADERS, STAGE_BODY, STAGE_HANDLING, STAGE_ANSWER } Stage;

/* Starts a thread that cuts those that are late. */
Connections *connections_new(void);
void connections_free(Connections *all);

Connection *connection_opened(Connections *all, int socket);
void connection_closed(Connection *connection);
void connection_reached(Connection *connection, Stage stage);
void connection_received(Connection *connection, gsize bytes);

/* Adds a second for each BODY_BYTES_A_SECOND, so that a large download fits a slow link. */
void connection_sends_file(Connection *connection, guint64 bytes);

guint connections_open(Connections *all);

/* Waits until no request is under way, or for this many seconds. */
void connections_drain(Connections *all, int seconds);
