/* Bounces, delay notices and receipts: in the standard form (RFC 3464, 8098), or in plain words. */
#pragma once

#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/mime.h"

typedef struct {
    IncomingKind kind;
    bool permanent;
    char *recipient, *diagnostic; /* may be NULL */
    GString *returned;            /* text among which are the headers that were sent back */
} Report;

void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* NULL if the message is no report. `marked` is its body as marked text (lines.h). */
Report *report_read(GMimeMessage *message, bool null_sender, const char *marked);

/* Whether this is the part of a report that is meant for machines. */
bool report_is_status(GMimeObject *part);
