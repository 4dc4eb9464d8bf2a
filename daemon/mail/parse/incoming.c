#include "daemon/mail/parse/incoming.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/mail/parse/child.h"
#include "daemon/mail/parse/normalized_text.h"
#include "daemon/mail/parse/parse.h"
#include "daemon/mail/parse/typed.h"
#include "engine/refusal.h"

void incoming_free(Incoming *incoming)
{
    if (!incoming)
        return;
    char *texts[] = {incoming->from,
                     incoming->subject,
                     incoming->message_id,
                     incoming->identity,
                     incoming->failed_recipient,
                     incoming->diagnostic,
                     incoming->unread,
                     incoming->timestamp,
                     incoming->token,
                     incoming->signature,
                     incoming->plain,
                     incoming->html};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(incoming->references);
    g_strfreev(incoming->tokens);
    g_bytes_unref(incoming->kept);
    g_free(incoming);
}

const char *incoming_kind_name(IncomingKind kind)
{
    static const char *const NAMES[] = {"reply", "auto-reply", "bounce", "delay", "reaction"};
    return NAMES[kind];
}

static char *text_of(const json_t *answer, const char *name)
{
    const char *text = field_text(answer, name);
    return g_strdup(text ? text : "");
}

static GStrv list_of(const json_t *answer, const char *name)
{
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    EACH_ITEM(item, json_object_get(answer, name))
        if (json_is_string(item))
            g_strv_builder_add(list, json_string_value(item));
    return g_strv_builder_end(list);
}

static GBytes *bytes_of(const json_t *answer, const char *name)
{
    char *text = text_of(answer, name);
    gsize size = 0;
    if (strlen(text) > 1)
        g_base64_decode_inplace(text, &size);
    return g_bytes_new_take(text, size);
}

static Incoming *from_answer(const json_t *answer, GError **error)
{
    if (!answer || !parse_succeeded(answer, error))
        return NULL;
    Incoming incoming = {
        .kind = (IncomingKind)CLAMP(field_int(answer, "kind"), INCOMING_REPLY, INCOMING_REACTION),
        .from = text_of(answer, "from"),
        .subject = text_of(answer, "subject"),
        .message_id = text_of(answer, "message_id"),
        .references = list_of(answer, "references"),
        .tokens = list_of(answer, "tokens"),
        .identity = text_of(answer, "identity"),
        .permanent = field_flag(answer, "permanent"),
        .failed_recipient = text_of(answer, "failed_recipient"),
        .diagnostic = text_of(answer, "diagnostic"),
        .unread = text_of(answer, "unread"),
        .timestamp = text_of(answer, "timestamp"),
        .token = text_of(answer, "token"),
        .signature = text_of(answer, "signature"),
        .kept = bytes_of(answer, "kept"),
        .plain = text_of(answer, "plain"),
        .html = text_of(answer, "html"),
    };
    return g_memdup2(&incoming, sizeof incoming);
}

static bool check_size(int fd, IncomingFormat format, GError **error)
{
    struct stat file;
    if (fstat(fd, &file) < 0)
        return spool_failed(errno, error);
    if (!S_ISREG(file.st_mode))
        return spool_failed(ESPIPE, error);
    return spool_fits(file.st_size, format, error);
}

Incoming *incoming_read(int fd, IncomingFormat format, const char *content_type, GError **error)
{
    if (!check_size(fd, format, error))
        return NULL;
    json_auto_t *answer = child_ask(fd, format, content_type ? content_type : "", error);
    return from_answer(answer, error);
}

Incoming *incoming_read_here(int fd, IncomingFormat format, const char *content_type,
                             GError **error)
{
    if (!check_size(fd, format, error))
        return NULL;
    json_auto_t *answer = parse_file(fd, format, content_type ? content_type : "");
    return from_answer(answer, error);
}

char *incoming_typed(const Incoming *incoming, const char *our_text)
{
    return typed_in_bodies(incoming->plain, incoming->html, our_text);
}

bool incoming_check_readable(const Incoming *incoming, const char *typed, GError **error)
{
    return *typed || !*incoming->unread ||
           refuse(error, REFUSED_UNREADABLE, incoming->unread, NULL);
}

double incoming_share_quoted(const Incoming *incoming, const char *our_text)
{
    g_autofree char *plain = normalized_text_key(incoming->plain),
                    *html = normalized_text_key(incoming->html);
    g_auto(GStrv) lines = g_strsplit(our_text ? our_text : "", "\n", -1);
    size_t all = 0, quoted = 0;
    for (char **line = lines; *line; line++) {
        g_autofree char *key = normalized_text_key(*line);
        all += strlen(key);
        quoted += strstr(plain, key) || strstr(html, key) ? strlen(key) : 0;
    }
    return (double)quoted / (double)MAX(all, 1);
}

gint64 incoming_limit(IncomingFormat format)
{
    return format == INCOMING_RAW ? INCOMING_MAX_MESSAGE : INCOMING_MAX_WEBHOOK;
}

bool spool_fits(gint64 size, IncomingFormat format, GError **error)
{
    return size <= incoming_limit(format) ||
           refuse(error, REFUSED_TOO_LARGE, "incoming.too_large", "{s:i}", "megabytes",
                  INCOMING_MAX_MESSAGE >> 20);
}

bool spool_failed(int cause, GError **error)
{
    return refuse(error, REFUSED_CANNOT_STORE, "incoming.try_later", "{s:s}", "cause",
                  g_strerror(cause));
}

bool spool_write(int fd, const char *bytes, size_t size, GError **error)
{
    while (size) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes, size));
        if (written < 0)
            return spool_failed(errno, error);
        bytes += written;
        size -= written;
    }
    return true;
}

int incoming_spool_new(GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "turnpost-mail-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        spool_failed(errno, error);
    else
        unlink(path);
    return fd;
}

static bool copy(int from, int to, IncomingFormat format, GError **error)
{
    char piece[32 * 1024];
    for (gint64 size = 0;;) {
        ssize_t got = TEMP_FAILURE_RETRY(read(from, piece, sizeof piece));
        if (got <= 0)
            return got == 0 || spool_failed(errno, error);
        size += got;
        if (!spool_fits(size, format, error) || !spool_write(to, piece, got, error))
            return false;
    }
}

int incoming_spool(int from, IncomingFormat format, GError **error)
{
    int fd = incoming_spool_new(error);
    if (fd < 0 || copy(from, fd, format, error))
        return fd;
    close(fd);
    return -1;
}
