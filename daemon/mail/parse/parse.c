#include "daemon/mail/parse/parse.h"

#include "daemon/base/decode.h"
#include "daemon/mail/parse/body.h"
#include "daemon/mail/parse/delivery.h"
#include "daemon/mail/parse/headers.h"
#include "daemon/mail/parse/kept.h"
#include "daemon/mail/parse/kind.h"
#include "daemon/mail/parse/report.h"
#include "daemon/mail/parse/text.h"
#include "daemon/mail/parse/tokens.h"
#include "daemon/mail/parse/unread.h"
#include "engine/refusal.h"
#include "engine/sha256.h"

enum { MAX_FIELD = 500 };

/* Past a byte order mark, empty lines, and the "From " line of an mbox or a mail server's pipe. */
static void skip_to_headers(GMimeStream *stream)
{
    char start[1024] = {0};
    g_mime_stream_reset(stream);
    g_mime_stream_read(stream, start, sizeof start - 1);
    const char *at = start + (g_str_has_prefix(start, "\xEF\xBB\xBF") ? 3 : 0);
    at += strspn(at, " \t\r\n");
    if (g_str_has_prefix(at + (*at == '>'), "From ") && at[5] != ':' && strchr(at, '\n'))
        at = strchr(at, '\n') + 1;
    g_mime_stream_reset(stream);
    g_mime_stream_seek(stream, stream->bound_start + (at - start), GMIME_STREAM_SEEK_SET);
}

static GMimeMessage *parse_message(GMimeStream *stream, GError **error)
{
    skip_to_headers(stream);
    g_autoptr(GMimeParser) parser = g_mime_parser_new_with_stream(stream);
    g_autoptr(GMimeMessage) message = g_mime_parser_construct_message(parser, NULL);
    if (message && headers_are_a_mails(message))
        return g_steal_pointer(&message);
    refuse(error, REFUSED_UNREADABLE, "incoming.not_a_mail", NULL);
    return NULL;
}

static void put_field(json_t *answer, const char *name, const char *text)
{
    g_autofree char *line = text_one_line(text, MAX_FIELD);
    json_object_set_new(answer, name, json_string(line));
}

/* Providers change line ends and spaces, and undo format=flowed or not. */
static void digest_words(GString *digest, const char *text)
{
    const char *gaps = " \n>";
    for (const char *at = text; at && *(at += strspn(at, gaps));) {
        size_t length = strcspn(at, gaps);
        g_string_append_len(digest, at, (gssize)length);
        g_string_append_len(digest, " ", 1);
        at += length;
    }
    g_string_append_len(digest, "\n", 1);
}

/* Made only of what every way in hands over. One provider invents a plain body for an HTML mail. */
static void put_identity(json_t *answer, GMimeMessage *message)
{
    g_autoptr(GString) digest = g_string_new(NULL);
    GDateTime *date = g_mime_message_get_date(message);
    g_autofree char *seconds = date ? g_date_time_format(date, "%s") : NULL;
    digest_words(digest, seconds);
    digest_words(digest, g_mime_message_get_message_id(message));
    digest_words(digest, field_text(answer, "from"));
    digest_words(digest, field_text(answer, "subject"));
    digest_words(digest, json_string_value(json_array_get(json_object_get(answer, "tokens"), 0)));
    digest_words(digest, field_text(answer, *field_text(answer, "html") ? "html" : "plain"));
    g_autofree char *identity = sha256_hex(digest->str, digest->len);
    put_field(answer, "identity", identity);
}

static void put_headers(json_t *answer, GMimeMessage *message)
{
    const char *id = g_mime_message_get_message_id(message);
    g_autofree char *writer = headers_writer(message);
    put_field(answer, "from", writer);
    put_field(answer, "subject", g_mime_message_get_subject(message));
    put_field(answer, "message_id", headers_id_is_safe(id) ? id : "");
    json_object_set_new(answer, "references", headers_references(message));
}

static void put_kind(json_t *answer, GMimeMessage *message, const Delivery *delivery)
{
    const char *plain = field_text(answer, "plain"), *html = field_text(answer, "html");
    g_autoptr(Report) report = report_read(message, delivery->null_sender, *plain ? plain : html);
    json_t *tokens =
        tokens_find(message, delivery->recipients->str, report ? report->returned->str : "");
    IncomingKind kind = report ? report->kind
                               : kind_of_mail(message, delivery->null_sender,
                                              json_array_size(tokens) > 0, plain, html);
    json_object_set_new(answer, "kind", json_integer(kind));
    json_object_set_new(answer, "tokens", tokens);
    if (!report)
        return;
    json_object_set_new(answer, "permanent", json_boolean(report->permanent));
    put_field(answer, "failed_recipient", report->recipient);
    put_field(answer, "diagnostic", report->diagnostic);
}

/* The text that comes with an encrypted message is ciphertext or a program's notice. */
static void put_unread(json_t *answer, GMimeMessage *message)
{
    const char *plain = field_text(answer, "plain"), *html = field_text(answer, "html");
    Unread unread = unread_in(message, *plain ? plain : html);
    put_field(answer, "unread", unread_refusal_code(unread));
    if (unread == UNREAD_ENCRYPTED) {
        put_field(answer, "plain", "");
        put_field(answer, "html", "");
    }
}

static json_t *describe(GMimeMessage *message, const Delivery *delivery)
{
    g_autofree char *plain = body_marked(message, BODY_PLAIN);
    g_autofree char *html = body_marked(message, BODY_HTML);
    json_t *answer = json_pack("{s:s, s:s}", "plain", plain, "html", html);
    put_headers(answer, message);
    put_kind(answer, message, delivery);
    put_identity(answer, message);
    put_unread(answer, message);
    put_field(answer, "timestamp", delivery->timestamp);
    put_field(answer, "token", delivery->token);
    put_field(answer, "signature", delivery->signature);
    g_autofree char *kept = kept_in_base64(message);
    json_object_set_new(answer, "kept", json_string(kept));
    return answer;
}

static json_t *parse(int fd, IncomingFormat format, const char *content_type, GError **error)
{
    g_autoptr(Delivery) delivery = delivery_open(fd, format, content_type, error);
    if (!delivery)
        return NULL;
    g_autoptr(GMimeMessage) message = parse_message(delivery->message, error);
    if (!message)
        return NULL;
    body_recover_parts(message);
    if (!body_is_sane(message, error))
        return NULL;
    return describe(message, delivery);
}

json_t *parse_file(int fd, IncomingFormat format, const char *content_type)
{
    gmime_start();
    g_autoptr(GError) error = NULL;
    json_t *answer = parse(fd, format, content_type, &error);
    return answer ? answer
                  : json_pack("{s:i, s:O}", "refused", error->code, "why", refusal_phrase(error));
}

bool parse_succeeded(const json_t *answer, GError **error)
{
    json_t *why = json_object_get(answer, "why");
    if (!field_text(why, "say"))
        return true;
    refuse(error, (RefusalKind)field_int(answer, "refused"), field_text(why, "say"), NULL);
    if (error)
        json_object_update(refusal_phrase(*error), why);
    return false;
}
