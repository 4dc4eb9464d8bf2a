/* Posting to a push service (RFC 8030). A member supplies the address, so it is checked twice: its
 * host must be a known one, and the address that the host's name gives must be public. */
#pragma once

#include <gio/gio.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { PUSH_LONGEST_ENDPOINT = 2048 };

/* Which addresses an endpoint's host may turn out to have. */
typedef enum {
    REACH_NOTHING,  /* the endpoint is refused */
    REACH_PUBLIC,   /* a known push service */
    REACH_ANY,      /* a host in the settings, over HTTPS */
    REACH_LOOPBACK, /* a host in the settings, over plain HTTP */
} PushReach;

/* `extra_hosts` has HOST:PORT in lower case, and may be NULL. Neither function uses the network. */
PushReach push_reach(const char *endpoint, char *const *extra_hosts);
bool push_may_connect(PushReach reach, GInetAddress *address);

typedef struct {
    const char *endpoint;
    char *const *extra_hosts;
    const char *private_key, *contact;
    const char *topic; /* it replaces a waiting push with the same topic */
    GBytes *body;
    atomic_bool *stop;
} PushRequest;

typedef enum {
    PUSH_ACCEPTED,
    PUSH_LATER,   /* the service is busy or can't be reached */
    PUSH_REFUSED, /* this push will never be accepted */
    PUSH_GONE,    /* nor will any other to this endpoint */
} PushResult;

/* Takes ten seconds at most. `outcome` gets a text for the log, which holds neither the endpoint
 * nor the answer's body. */
PushResult push_post(const PushRequest *request, char **outcome);
