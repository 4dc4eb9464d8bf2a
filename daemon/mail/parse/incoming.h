/* Reads a mail that came in: who sent it, what kind it is, which mail of ours it answers and what
 * the person typed. Knows no database and no HTTP. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    INCOMING_MAX_MESSAGE = 35 * 1024 * 1024,
    INCOMING_MAX_WEBHOOK = 50 * 1024 * 1024,
    INCOMING_MAX_KEPT = 256 * 1024,
    INCOMING_MAX_TOKENS = 16,
    INCOMING_TOKEN_LENGTH = 24,
};

typedef enum {
    INCOMING_REPLY,
    INCOMING_AUTO_REPLY,
    INCOMING_BOUNCE,
    INCOMING_DELAY,
    INCOMING_REACTION
} IncomingKind;
typedef enum {
    INCOMING_RAW,
    INCOMING_MAILGUN, /* parsed, or with body-mime */
    INCOMING_POSTMARK,
    INCOMING_SENDGRID,
} IncomingFormat;

/* Strings are valid UTF-8 and never NULL. Those from headers hold no control characters. */
typedef struct {
    IncomingKind kind;
    char *from; /* the writer's bare address, or "" */
    char *subject;
    char *message_id; /* without <>; "" if missing or not safe to put in a header */
    GStrv references; /* without <>, oldest first, only those safe to put in a header */
    GStrv tokens;     /* candidates in lower case, best first */
    char *identity;   /* a hex digest: equal for the same mail, whichever way it came */

    bool permanent; /* these three describe a bounce */
    char *failed_recipient;
    char *diagnostic; /* starts with the SMTP code and the enhanced status code, where known */

    char *unread; /* the refusal code for a part that we cannot read, or "" */

    char *timestamp, *token, *signature; /* Mailgun's fields, or "" */

    GBytes *kept;       /* the message without attachments, at most INCOMING_MAX_KEPT bytes */
    char *plain, *html; /* the two bodies as marked text (lines.h), for incoming_typed */
} Incoming;

void incoming_free(Incoming *incoming);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Incoming, incoming_free)

/* Reads the whole of the seekable file `fd`, whose offset may move. `content_type` is a webhook
 * request's, or NULL. Parsing happens in a child process with limits. Any thread may call this;
 * it waits while two children are at work. Refusals:
 *   REFUSED_TOO_LARGE     beyond incoming_limit()
 *   REFUSED_UNREADABLE    no mail, absurdly nested, or it killed the child: never retry
 *   REFUSED_CANNOT_STORE  our fault: try later */
Incoming *incoming_read(int fd, IncomingFormat format, const char *content_type, GError **error);

/* All that the person typed, without quotes, attributions, signatures and disclaimers; may be "".
 * `our_text` is the text part of the mail of ours that is being answered, or NULL if unknown. */
char *incoming_typed(const Incoming *incoming, const char *our_text);

/* Refuses a mail in which nothing was typed (`typed`, from incoming_typed) and which holds a part
 * that we cannot read, such as encrypted text or a photo. The refusal names that cause. */
bool incoming_check_readable(const Incoming *incoming, const char *typed, GError **error);

/* About how much of `our_text` (may be NULL) the mail holds, from 0 to 1. */
double incoming_share_quoted(const Incoming *incoming, const char *our_text);

/* "reply", "auto-reply", "bounce", "delay" or "reaction". */
const char *incoming_kind_name(IncomingKind kind);

/* The most bytes that a body in this format may have. */
gint64 incoming_limit(IncomingFormat format);

/* An empty file without a name, to spool a body into. The caller closes it. -1 on failure. */
int incoming_spool_new(GError **error);

/* Such a file holding all of `from`, which may be a pipe. Refuses as soon as the limit is passed.
 */
int incoming_spool(int from, IncomingFormat format, GError **error);

/* As incoming_read, but in this process and so unguarded: for unit tests and fuzzers, which are
 * not the turnpost binary and cannot be their own child. */
Incoming *incoming_read_here(int fd, IncomingFormat format, const char *content_type,
                             GError **error);

/* Makes incoming_read start this turnpost binary instead of the running program. For tests; call
 * it before any thread starts. `path` is borrowed for good. */
void incoming_use_program(const char *path);

/* Refuses a size beyond the format's limit. */
bool spool_fits(gint64 size, IncomingFormat format, GError **error);

/* Refuses with "try later", naming this errno value. Returns false. */
bool spool_failed(int cause, GError **error);

bool spool_write(int fd, const char *bytes, size_t size, GError **error);
