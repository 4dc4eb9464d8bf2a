/* A mail of ours, to and from MIME. Safe in any thread. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const char *name, *type;
    const char *content_id; /* if set, the file is shown inside the HTML rather than attached */
    GBytes *bytes;
} MimeFile;

typedef struct {
    const char *from_name, *from, *to_name, *to;
    const char *reply_to; /* may be NULL */
    const char *subject;

    /* Without <>. The last two may be NULL; an id in them that no header can hold is left out. */
    const char *message_id, *in_reply_to;
    const char *const *references;

    /* X-Turnpost-Kind, -Game and -Turn. NULL or 0 leaves a header out. */
    const char *kind;
    gint64 game;
    int turn;

    const char *token; /* NULL, or X-PM-Metadata-token, which Postmark hands back with a bounce */

    const char *language;        /* Content-Language */
    const char *unsubscribe_url; /* NULL, or List-Unsubscribe: one-click unless a mailto */
    bool answer;                 /* Auto-Submitted: auto-replied rather than auto-generated */
    gint64 date;                 /* Unix seconds */

    const char *text, *html; /* html may be NULL */
    const MimeFile *files;
    size_t file_count;
} MimeMail;

/* Valid MIME in seven bits, with CRLF. Nothing in a field can make another header. */
GBytes *mime_mail_write(const MimeMail *mail);

/* Reads back what mime_mail_write wrote: {to, to_name, reply_to, subject, message_id, kind, game,
 * date, text, html}, with null for what is absent and the pictures in html as data: URIs. NULL if
 * it is no mail. Never for mail from outside, which can crash GMime. */
json_t *mime_mail_read(GBytes *mime);
