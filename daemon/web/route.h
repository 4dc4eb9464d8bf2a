/* Each file in routes/ is a table: NAME.c defines `const Route routes_NAME[]`, ended by {NULL}. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Request Request;

/* Who gets as far as the handler. Actions and queries still decide what that asker may do. */
typedef enum {
    FOR_ANYONE,
    FOR_READERS, /* members, and visitors too if the club is public */
    FOR_MEMBERS,
    FOR_ORGANISERS,
    FOR_WEBHOOKS, /* those who give inbound.secret; the body is spooled to a file */
    FOR_DEMO,     /* anyone, but only in `turnpost demo` */
} Audience;

/* Whether the key from a mail's link stands in for signing in, for the id in the path. */
typedef enum { KEY_NONE, KEY_FOR_GAME, KEY_FOR_INVITATION } KeyUse;

typedef struct {
    const char *method;
    const char *path; /* a segment "#" takes a number and "*" any text */
    Audience audience;
    /* Responds (respond.h) and returns true, or leaves the answer to its error. */
    bool (*handle)(Request *request, GError **error);
    KeyUse key;
    gsize body_limit; /* 0 is BODY_LIMIT */
    /* For the busiest routes. The handler may start with the gate's reading still open, so it must
     * not begin another or act, except through request_read, request_write and request_play. */
    bool shares_reading;
} Route;

enum { BODY_LIMIT = 64 * 1024 };

/* `path` is still percent-encoded. `values` gets what "#" and "*" took, decoded. If there is no
 * route, `allowed`, which starts as NULL, gets the methods that this path does have. */
const Route *route_find(const char *method, const char *path, GStrv *values, const char **allowed);

/* Every table, ended by NULL. */
extern const Route *const ROUTE_TABLES[];
