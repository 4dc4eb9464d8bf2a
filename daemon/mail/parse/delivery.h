/* A message and its envelope, unwrapped from whichever format it came in. */
#pragma once

#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/mime.h"

typedef struct {
    GMimeStream *message;
    GString *recipients; /* the envelope's addresses, with spaces between */
    bool null_sender;
    char *timestamp, *token, *signature; /* Mailgun's, or NULL */
} Delivery;

void delivery_free(Delivery *delivery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Delivery, delivery_free)

/* `fd` must stay open while the delivery is in use. */
Delivery *delivery_open(int fd, IncomingFormat format, const char *content_type, GError **error);
