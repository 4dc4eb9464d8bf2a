/* Postmark's webhook, which is JSON. */
#pragma once

#include "daemon/mail/parse/delivery.h"

/* Leaves the delivery without a message if `body` is not Postmark's. */
void postmark_read(Delivery *delivery, GMimeStream *body);
