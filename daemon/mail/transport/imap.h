/* Polling a mailbox. The poller commits UIDVALIDITY and the last UID with each message's effects:
 *
 *     imap_status; if uid_validity has changed, start again from 0
 *     while imap_list_after(last) gives any: imap_fetch, commit, imap_mark_seen
 *
 * The connection is kept, and made again when the server has dropped it. Errors are in the domain
 * MAIL_SERVER_ERROR. For one thread at a time, but for imap_abort. */
#pragma once

#include "daemon/mail/transport/server.h"

typedef struct Imap Imap;

typedef struct {
    guint32 uid_validity;
    guint32 uid_next; /* 0 if the server doesn't say */
    guint32 messages;
} ImapStatus;

typedef struct {
    guint32 uid;
    gint64 size;     /* as the server says; some only estimate it */
    gint64 received; /* INTERNALDATE in Unix seconds, or 0 if it can't be read */
} ImapMessage;

enum { IMAP_BATCH = 500 };

/* Copies its argument and contacts nobody. The folder is the URL's path, or else INBOX. */
Imap *imap_new(const MailServer *server);
void imap_free(Imap *imap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Imap, imap_free)

/* From any thread: ends the present call within about a second, and fails all later ones. */
void imap_abort(Imap *imap);

/* Looks for the folder into which the host sorts spam. `found` is false too if that is the folder
 * in the URL. */
bool imap_find_junk(Imap *imap, bool *found, GError **error);

/* Which folder the calls below are about. IMAP_JUNK only once it was found. */
typedef enum { IMAP_MAIN, IMAP_JUNK } ImapFolder;
void imap_use(Imap *imap, ImapFolder folder);

/* Opens the folder afresh. If its UIDVALIDITY changes after this, the calls below fail with
 * MAIL_SERVER_RENUMBERED rather than touch another message, until this is called again. */
bool imap_status(Imap *imap, ImapStatus *status, GError **error);

/* Whether the last try to connect ended in a refused login. */
bool imap_login_refused(const Imap *imap);

/* Why the last try to connect failed. */
MailCause imap_cause(const Imap *imap);

/* The first IMAP_BATCH ImapMessages with a UID above `uid`, rising, whether seen or not. */
GArray *imap_list_after(Imap *imap, guint32 uid, GError **error);

/* Writes the message to `fd` and leaves it unseen. Fails with MAIL_SERVER_MESSAGE_GONE, with
 * MAIL_SERVER_MESSAGE_TOO_BIG after writing its first `max_size` bytes, or with a G_FILE_ERROR if
 * `fd` takes no more. After any other error, `fd` may hold a part. */
bool imap_fetch(Imap *imap, guint32 uid, int fd, size_t max_size, GError **error);

/* Succeeds too if the message is gone. */
bool imap_mark_seen(Imap *imap, guint32 uid, GError **error);

/* Deletes this message and no other. A server without UIDPLUS can only mark it as deleted. */
bool imap_delete(Imap *imap, guint32 uid, GError **error);

typedef enum {
    IMAP_QUIET,
    IMAP_NEWS,        /* mail came since the last imap_list_after, or it is time to make sure */
    IMAP_LOST,        /* the connection broke */
    IMAP_CANNOT_WAIT, /* the server has no IDLE, or no folder is open */
} ImapWait;

/* Waits that long for new mail with IDLE, which goes on between calls until any other command.
 * It never logs in. */
ImapWait imap_wait(Imap *imap, int milliseconds);

/* The UIDs (guint32, rising) of the messages whose header `name` contains `value`. ASCII only. */
GArray *imap_search_header(Imap *imap, const char *name, const char *value, GError **error);
