/* Lets tests/e2e/test_post_*.py call daemon/mail/transport: with --drive, each line of input is a
 * call in JSON and each line of output its answer. Without, there is nothing to test, and it skips.
 */
#include "daemon/mail/transport/imap.h"
#include "daemon/mail/transport/mime_mail.h"
#include "daemon/mail/transport/smtp.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SKIPPED = 77 };

static Smtp *smtp;
static Imap *imap;

static const char *text(json_t *call, const char *name)
{
    return json_string_value(json_object_get(call, name));
}

static json_int_t number(json_t *call, const char *name)
{
    return json_integer_value(json_object_get(call, name));
}

static GBytes *bytes(json_t *call, const char *name)
{
    size_t size;
    guchar *decoded = g_base64_decode(text(call, name), &size);
    return g_bytes_new_take(decoded, size);
}

static json_t *call_letter(json_t *call, GError **error)
{
    const char *references[64] = {0};
    MimeFile files[8];
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(call, "references"), i, item)
        references[i] = json_string_value(item);
    json_array_foreach(json_object_get(call, "files"), i, item)
        files[i] = (MimeFile){text(item, "name"), text(item, "type"), text(item, "content_id"),
                              bytes(item, "bytes")};
#define TEXT(field) .field = text(call, #field)
#define NUMBER(field) .field = number(call, #field)
    MimeMail letter = {TEXT(from_name),
                       TEXT(from),
                       TEXT(to_name),
                       TEXT(to),
                       TEXT(reply_to),
                       TEXT(subject),
                       TEXT(message_id),
                       TEXT(in_reply_to),
                       TEXT(kind),
                       NUMBER(game),
                       NUMBER(turn),
                       TEXT(language),
                       TEXT(unsubscribe_url),
                       NUMBER(answer),
                       NUMBER(date),
                       TEXT(text),
                       TEXT(html),
                       .references = references,
                       .files = files,
                       .file_count = i};
    g_autoptr(GBytes) mime = mime_mail_write(&letter);
    while (i > 0)
        g_bytes_unref(files[--i].bytes);
    return json_stringn(g_bytes_get_data(mime, NULL), g_bytes_get_size(mime));
}

static json_t *call_open(json_t *call, GError **error)
{
    MailServer server = {TEXT(url), TEXT(user), TEXT(password), TEXT(ca_file), NUMBER(timeout)};
    smtp_free(smtp);
    imap_free(imap);
    smtp = smtp_new(&server, text(call, "helo"));
    imap = imap_new(&server);
    return json_true();
}

static json_t *call_send(json_t *call, GError **error)
{
    const char *results[] = {
        [SEND_DONE] = "done",           [SEND_LATER] = "later", [SEND_MAILBOX_FULL] = "full",
        [SEND_LOGIN_REFUSED] = "login", [SEND_NEVER] = "never", [SEND_SERVER_DOWN] = "down"};
    g_autoptr(GBytes) mime = bytes(call, "mime");
    g_autofree char *detail = NULL;
    SendResult result = smtp_send(smtp, text(call, "sender"), text(call, "to"), mime, &detail);
    return json_pack("[ss?]", results[result], detail);
}

static json_t *call_status(json_t *call, GError **error)
{
    ImapStatus status;
    if (!imap_status(imap, &status, error))
        return NULL;
    return json_pack("{sIsIsI}", "uid_validity", (json_int_t)status.uid_validity, "uid_next",
                     (json_int_t)status.uid_next, "messages", (json_int_t)status.messages);
}

static json_t *call_list(json_t *call, GError **error)
{
    g_autoptr(GArray) messages = imap_list_after(imap, number(call, "after"), error);
    json_t *list = json_array();
    for (guint i = 0; messages && i < messages->len; i++) {
        ImapMessage message = g_array_index(messages, ImapMessage, i);
        json_array_append_new(list,
                              json_pack("[III]", (json_int_t)message.uid, (json_int_t)message.size,
                                        (json_int_t)message.received));
    }
    return list;
}

static json_t *call_search(json_t *call, GError **error)
{
    g_autoptr(GArray) uids =
        imap_search_header(imap, text(call, "name"), text(call, "value"), error);
    json_t *list = json_array();
    for (guint i = 0; uids && i < uids->len; i++)
        json_array_append_new(list, json_integer(g_array_index(uids, guint32, i)));
    return list;
}

static json_t *call_fetch(json_t *call, GError **error)
{
    int fd = open(text(call, "path"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    bool fetched = imap_fetch(imap, number(call, "uid"), fd, number(call, "max_size"), error);
    close(fd);
    return json_boolean(fetched);
}

static json_t *call_mark_seen(json_t *call, GError **error)
{
    return json_boolean(imap_mark_seen(imap, number(call, "uid"), error));
}

static void *abort_when_told(void *fifo)
{
    close(open(fifo, O_RDONLY));
    smtp_abort(smtp);
    imap_abort(imap);
    g_free(fifo);
    return NULL;
}

/* Another thread aborts both clients as soon as somebody opens this named pipe. */
static json_t *call_abort_on(json_t *call, GError **error)
{
    g_thread_unref(g_thread_new("abort", abort_when_told, g_strdup(text(call, "fifo"))));
    return json_true();
}

static const struct {
    const char *name;
    json_t *(*run)(json_t *call, GError **error);
} CALLS[] = {
    {"letter", call_letter}, {"open", call_open},           {"send", call_send},
    {"status", call_status}, {"list", call_list},           {"search", call_search},
    {"fetch", call_fetch},   {"mark_seen", call_mark_seen}, {"abort_on", call_abort_on},
};

static json_t *answer(json_t *call)
{
    const char *codes[] = {
        [MAIL_SERVER_BAD_SETTING] = "setting",  [MAIL_SERVER_DOWN] = "down",
        [MAIL_SERVER_REFUSED] = "refused",      [MAIL_SERVER_ABORTED] = "aborted",
        [MAIL_SERVER_MESSAGE_GONE] = "gone",    [MAIL_SERVER_MESSAGE_TOO_BIG] = "too big",
        [MAIL_SERVER_RENUMBERED] = "renumbered"};
    g_autoptr(GError) error = NULL;
    json_auto_t *result = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++)
        if (g_str_equal(CALLS[i].name, text(call, "call")))
            result = CALLS[i].run(call, &error);
    if (!error)
        return json_pack("{sO}", "result", result);
    return json_pack("{s[ss]}", "error",
                     error->domain == MAIL_SERVER_ERROR ? codes[error->code] : "file",
                     error->message);
}

int main(int argc, char **argv)
{
    if (argc != 2 || !g_str_equal(argv[1], "--drive"))
        return SKIPPED;
    g_autofree char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        json_auto_t *call = json_loads(line, 0, NULL);
        json_auto_t *reply = answer(call);
        json_dumpf(reply, stdout, JSON_COMPACT);
        puts("");
        fflush(stdout);
    }
    smtp_free(smtp);
    imap_free(imap);
    return 0;
}
