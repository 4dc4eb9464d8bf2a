#include "daemon/mail/parse/delivery.h"

#include <errno.h>
#include <stdbool.h>

#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/mime.h"
#include "daemon/mail/parse/text.h"
#include "engine/phrase.h"
#include "engine/refusal.h"

/* Puts a message together again that a provider took apart, so that all ways in read alike. */

typedef struct Rebuild Rebuild;

enum { MAX_HEADER = 64 * 1024, MAX_ATTACHED = 64 * 1024 };

struct Rebuild {
    GString *headers, *attached;
    char *boundary;
    bool flowed, delsp;
};

static Rebuild *rebuild_new(void)
{
    Rebuild rebuild = {g_string_new(NULL), g_string_new(NULL), g_uuid_string_random()};
    return g_memdup2(&rebuild, sizeof rebuild);
}

/* Each ignores NULL. Text is UTF-8. */
static void rebuild_header(Rebuild *rebuild, const char *name, const char *value)
{
    if (!name || !value || !*value || !MATCHES("^[!-9;-~]{1,100}\\z", name))
        return;
    g_autofree char *line = text_one_line(value, MAX_HEADER);
    if (!g_ascii_strcasecmp(name, "Content-Type")) {
        rebuild->flowed = MATCHES("format=\"?flowed", line);
        rebuild->delsp = MATCHES("delsp=\"?yes", line);
    }
    /* These described the parts as they were before the provider decoded them. */
    if (!MATCHES("^Content-", name))
        g_string_append_printf(rebuild->headers, "%s: %s\n", name, line);
}

static void rebuild_header_block(Rebuild *rebuild, const char *block)
{
    if (!block)
        return;
    g_autofree char *unfolded =
        g_regex_replace_literal(PATTERN("\\n[ \\t]+"), block, -1, 0, " ", 0, NULL);
    g_auto(GStrv) lines = g_strsplit(unfolded, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) halves = g_strsplit(*line, ":", 2);
        if (halves[0])
            rebuild_header(rebuild, halves[0], halves[1]);
    }
}

/* Whether an attachment of this type (may be NULL) can be part of a report. No other is wanted. */
static bool rebuild_wants(const char *type)
{
    g_autofree char *name = text_one_line(type, 100);
    return MATCHES("^(message/|text/rfc822-headers)", name);
}

static void rebuild_attach(Rebuild *rebuild, const char *type, const char *text)
{
    if (!text || rebuild->attached->len > MAX_ATTACHED)
        return;
    g_autofree char *name = text_one_line(type, 100);
    g_string_append_printf(rebuild->attached, "\n--%s\nContent-Type: %s\n\n%.*s", rebuild->boundary,
                           name, MAX_ATTACHED, text);
}

/* Adds an empty part of this type (may be NULL), for an attachment whose content is not wanted. */
static void rebuild_mention(Rebuild *rebuild, const char *type)
{
    g_autofree char *name = text_one_line(type, 100);
    if (rebuild->attached->len > MAX_ATTACHED / 2)
        return;
    /* An attached text file must not pass for the body. */
    bool is_a_file = MATCHES("^(?!(?!multipart/)\\w+/)|^text/(plain|html)", name);
    g_string_append_printf(rebuild->attached, "\n--%s\nContent-Type: %s\n\n", rebuild->boundary,
                           is_a_file ? "application/octet-stream" : name);
}

static void append_body(Rebuild *rebuild, const char *type, const char *text)
{
    if (!text || !*text)
        return;
    g_string_append_printf(rebuild->headers,
                           "\n--body-%s\nContent-Type: %s; charset=utf-8%s%s\n"
                           "Content-Transfer-Encoding: 8bit\n\n",
                           rebuild->boundary, type, rebuild->flowed ? "; format=flowed" : "",
                           rebuild->delsp ? "; delsp=yes" : "");
    g_string_append(rebuild->headers, text);
}

/* Frees `rebuild` and returns the message. Either body may be NULL. */
static GMimeStream *rebuild_finish(Rebuild *rebuild, const char *plain, const char *html)
{
    g_autoptr(GString) whole = rebuild->headers;
    g_autoptr(GString) attached = rebuild->attached;
    g_autofree char *boundary = rebuild->boundary;
    g_string_append_printf(whole,
                           "Content-Type: multipart/mixed; boundary=\"%s\"\n\n--%s\n"
                           "Content-Type: multipart/alternative; boundary=\"body-%s\"\n",
                           boundary, boundary, boundary);
    append_body(rebuild, "text/plain", plain);
    append_body(rebuild, "text/html", html);
    g_string_append_printf(whole, "\n--body-%s--\n%s\n--%s--\n", boundary, attached->str, boundary);
    g_free(rebuild);
    return g_mime_stream_mem_new_with_buffer(whole->str, whole->len);
}

/* The fields of a posted form, urlencoded or multipart.
 * (libmicrohttpd's form reader works only on a live connection.) */

typedef struct {
    char *name;
    char *type;          /* its Content-Type, or NULL */
    GMimeStream *stream; /* its value */
} FormField;

enum { MAX_FIELDS = 2000, MAX_TEXT = 8 * 1024 * 1024 };

static void field_free(void *data)
{
    FormField *field = data;
    g_free(field->name);
    g_free(field->type);
    g_object_unref(field->stream);
    g_free(field);
}

/* Takes over `value`. */
static void add_field(GPtrArray *form, const char *name, const char *type, GMimeStream *value)
{
    FormField field = {g_strdup(name ? name : ""), g_strdup(type), value};
    g_ptr_array_add(form, g_memdup2(&field, sizeof field));
}

/* GMime has parsed an attached message, so that is written out again. */
static GMimeStream *value_of(GMimeObject *part)
{
    GMimeDataWrapper *content =
        GMIME_IS_PART(part) ? g_mime_part_get_content(GMIME_PART(part)) : NULL;
    if (content)
        return g_object_ref(g_mime_data_wrapper_get_stream(content));
    GMimeStream *value = g_mime_stream_mem_new();
    GMimeMessage *message = GMIME_IS_MESSAGE_PART(part)
                                ? g_mime_message_part_get_message(GMIME_MESSAGE_PART(part))
                                : NULL;
    if (message)
        g_mime_object_write_to_stream(GMIME_OBJECT(message), NULL, value);
    return value;
}

/* GMime needs the request's Content-Type in front of the body. Both go into a temporary file, where
 * the values stay, so that a photo costs no memory. */
static bool read_multipart(GPtrArray *form, GMimeStream *body, GMimeContentType *type,
                           GError **error)
{
    int fd = incoming_spool_new(error);
    if (fd < 0)
        return false;
    g_autoptr(GMimeStream) file = g_mime_stream_fs_new(fd);
    g_autofree char *header = g_mime_content_type_encode(type, NULL);
    if (g_mime_stream_printf(file, "Content-Type:%s\n", header) < 0 ||
        g_mime_stream_write_to_stream(body, file) < 0 || g_mime_stream_reset(file) < 0)
        return spool_failed(errno, error);
    g_autoptr(GMimeParser) parser = g_mime_parser_new_with_stream(file);
    g_autoptr(GMimeObject) whole = g_mime_parser_construct_part(parser, NULL);
    int count = GMIME_IS_MULTIPART(whole) ? g_mime_multipart_get_count(GMIME_MULTIPART(whole)) : 0;
    for (int i = 0; i < MIN(count, MAX_FIELDS); i++) {
        GMimeObject *part = g_mime_multipart_get_part(GMIME_MULTIPART(whole), i);
        add_field(form, g_mime_object_get_content_disposition_parameter(part, "name"),
                  g_mime_object_get_header(part, "Content-Type"), value_of(part));
    }
    return true;
}

/* g_uri_parse_params refuses a whole form for one value that is not UTF-8, and a value may be a raw
 * mail in any charset. So each value is unescaped as bytes. */
static bool read_urlencoded(GPtrArray *form, GMimeStream *body, GError **error)
{
    gint64 size = MAX(g_mime_stream_length(body), 0);
    g_autofree char *text = g_malloc0(size + 1);
    if (size && g_mime_stream_read(body, text, size) != size)
        return spool_failed(EIO, error);
    for (char *rest = g_strdelimit(text, "+", ' '); rest && form->len < MAX_FIELDS;) {
        char *escaped = strsep(&rest, "&");
        g_autofree char *name = g_uri_unescape_string(strsep(&escaped, "="), NULL);
        GBytes *value = escaped ? g_uri_unescape_bytes(escaped, -1, NULL, NULL) : NULL;
        if (value)
            add_field(form, name, NULL,
                      g_mime_stream_mem_new_with_byte_array(g_bytes_unref_to_array(value)));
    }
    return true;
}

/* The form's FormFields; none if `body` is no form. NULL and "try later" if the disk is full. */
static GPtrArray *form_read(GMimeStream *body, const char *content_type, GError **error)
{
    g_autoptr(GPtrArray) form = g_ptr_array_new_with_free_func(field_free);
    g_autoptr(GMimeContentType) type = g_mime_content_type_parse(NULL, content_type);
    bool done = g_mime_content_type_is_type(type, "multipart", "*")
                    ? read_multipart(form, body, type, error)
                    : read_urlencoded(form, body, error);
    return done ? g_steal_pointer(&form) : NULL;
}

/* Names are told apart by case: Mailgun posts both "From" and "from". NULL if missing. */
static FormField *form_find(GPtrArray *form, const char *name)
{
    for (guint i = 0; i < form->len; i++)
        if (g_str_equal(((FormField *)form->pdata[i])->name, name))
            return form->pdata[i];
    return NULL;
}

/* The start of a value as UTF-8, or NULL if `field` is. `charset` may be NULL. */
static char *form_text(const FormField *field, const char *charset)
{
    if (!field)
        return NULL;
    size_t size = CLAMP(g_mime_stream_length(field->stream), 0, MAX_TEXT);
    g_autofree char *bytes = g_malloc(size + 1);
    g_mime_stream_reset(field->stream);
    ssize_t got = size ? g_mime_stream_read(field->stream, bytes, size) : 0;
    return text_decode(bytes, MAX(got, 0), charset);
}

/* Postmark's webhook, which is JSON. */

/* jansson holds every string in memory, several times over while it reads it. So it is fed the JSON
 * with each very long stretch of base64, which is a photo, cut short. */
enum { MAX_STRETCH = 512 * 1024 };

typedef struct {
    GMimeStream *body;
    size_t stretch;
    bool escaping;
} Feed;

/* Writes up to four bytes, and returns how many. */
static size_t pass_on(Feed *feed, char c, char *to)
{
    bool escaped = feed->escaping;
    feed->escaping = !escaped && c == '\\';
    if (feed->escaping)
        return 0;
    bool is_base64 = escaped ? c == 'r' || c == 'n' || c == '/'
                             : g_ascii_isalnum(c) || c == '+' || c == '/' || c == '=';
    bool was_cut = feed->stretch > MAX_STRETCH;
    feed->stretch = is_base64 ? feed->stretch + 1 : 0;
    if (feed->stretch > MAX_STRETCH)
        return 0;
    char *at = was_cut ? mempcpy(to, "\\n", 2) : to; /* a boundary must still start its line */
    if (escaped)
        *at++ = '\\';
    *at++ = c;
    return at - to;
}

static size_t feed_json(void *buffer, size_t room, void *data)
{
    Feed *feed = data;
    char piece[1024];
    size_t filled = 0;
    for (ssize_t got = 1; !filled && got > 0;) {
        got = g_mime_stream_read(feed->body, piece, MIN(sizeof piece, room - 4));
        for (ssize_t i = 0; i < got; i++)
            filled += pass_on(feed, piece[i], (char *)buffer + filled);
    }
    return filled;
}

static char *body_named(const json_t *posted, const char *name)
{
    const json_t *body = json_object_get(posted, name);
    return text_decode(json_string_value(body), json_string_length(body), NULL);
}

static void attach(Rebuild *rebuild, const json_t *attachment)
{
    const char *type = field_text(attachment, "ContentType");
    if (!rebuild_wants(type) || !field_text(attachment, "Content")) {
        rebuild_mention(rebuild, type);
        return;
    }
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(field_text(attachment, "Content"), &size);
    g_autofree char *text = text_decode((const char *)bytes, size, NULL);
    rebuild_attach(rebuild, type, text);
}

static GMimeStream *rebuild_postmark(const json_t *posted)
{
    static const char *const OWN_FIELDS[] = {"From", "To", "Cc", "Subject", "Date"};
    Rebuild *rebuild = rebuild_new();
    EACH_ITEM(header, json_object_get(posted, "Headers"))
        rebuild_header(rebuild, field_text(header, "Name"), field_text(header, "Value"));
    for (size_t i = 0; i < G_N_ELEMENTS(OWN_FIELDS); i++)
        rebuild_header(rebuild, OWN_FIELDS[i], field_text(posted, OWN_FIELDS[i]));
    EACH_ITEM(attachment, json_object_get(posted, "Attachments"))
        attach(rebuild, attachment);
    g_autofree char *plain = body_named(posted, "TextBody");
    g_autofree char *html = body_named(posted, "HtmlBody");
    return rebuild_finish(rebuild, plain, html);
}

static void read_envelope(Delivery *delivery, const json_t *posted)
{
    const char *recipient = field_text(posted, "OriginalRecipient");
    const char *hash = field_text(posted, "MailboxHash");
    g_string_printf(delivery->recipients, "%s +%s@", recipient ? recipient : "", hash ? hash : "");
    const json_t *first = json_array_get(json_object_get(posted, "Headers"), 0);
    delivery->null_sender = !g_strcmp0(field_text(first, "Name"), "Return-Path") &&
                            !g_strcmp0(field_text(first, "Value"), "<>");
}

/* Leaves the delivery without a message if `body` is not Postmark's. */
static void postmark_read(Delivery *delivery, GMimeStream *body)
{
    Feed feed = {body};
    json_auto_t *posted = json_load_callback(feed_json, &feed, JSON_ALLOW_NUL, NULL);
    read_envelope(delivery, posted);
    bool is_event = json_object_get(posted, "BouncedAt"); /* those have a route of their own */
    const json_t *whole = json_object_get(posted, "RawEmail");
    if (json_string_length(whole))
        delivery->message =
            g_mime_stream_mem_new_with_buffer(json_string_value(whole), json_string_length(whole));
    else if (!is_event && (field_text(posted, "From") || json_object_get(posted, "Headers")))
        delivery->message = rebuild_postmark(posted);
}

void delivery_free(Delivery *delivery)
{
    g_clear_object(&delivery->message);
    g_string_free(delivery->recipients, true);
    g_free(delivery->timestamp);
    g_free(delivery->token);
    g_free(delivery->signature);
    g_free(delivery);
}

static char *text_named(GPtrArray *form, const char *name, const json_t *charsets)
{
    return form_text(form_find(form, name), field_text(charsets, name));
}

static json_t *json_named(GPtrArray *form, const char *name)
{
    g_autofree char *text = text_named(form, name, NULL);
    return text ? json_loads(text, JSON_ALLOW_NUL, NULL) : NULL;
}

static bool is_null_address(const char *address)
{
    return address && (!*address || g_str_equal(address, "<>"));
}

static GMimeStream *finish_from_form(Rebuild *rebuild, GPtrArray *form, const char *plain_field,
                                     const char *html_field, const json_t *charsets)
{
    for (guint i = 0; i < form->len; i++) {
        const FormField *field = form->pdata[i];
        g_autofree char *name = text_one_line(field->name, 100);
        if (g_str_has_prefix(field->name, "attachment") && rebuild_wants(field->type)) {
            g_autofree char *text = form_text(field, NULL);
            rebuild_attach(rebuild, field->type, text);
        } else if (MATCHES("^attachment-?\\d", name)) {
            rebuild_mention(rebuild, field->type);
        }
    }
    g_autofree char *plain = text_named(form, plain_field, charsets);
    g_autofree char *html = text_named(form, html_field, charsets);
    return rebuild_finish(rebuild, plain, html);
}

/* For a form that lacks the block of headers. */
static void add_loose_headers(Rebuild *rebuild, GPtrArray *form, const json_t *charsets)
{
    static const char *const NAMES[] = {"from", "to",         "To",          "subject",
                                        "Date", "Message-Id", "In-Reply-To", "References"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *value = text_named(form, NAMES[i], charsets);
        rebuild_header(rebuild, NAMES[i], value);
    }
}

static GMimeStream *rebuild_mailgun(GPtrArray *form)
{
    Rebuild *rebuild = rebuild_new();
    json_auto_t *headers = json_named(form, "message-headers");
    EACH_ITEM(pair, headers)
        rebuild_header(rebuild, json_string_value(json_array_get(pair, 0)),
                       json_string_value(json_array_get(pair, 1)));
    if (!json_array_size(headers))
        add_loose_headers(rebuild, form, NULL);
    return finish_from_form(rebuild, form, "body-plain", "body-html", NULL);
}

static void read_mailgun(Delivery *delivery, GPtrArray *form)
{
    g_autofree char *recipient = text_named(form, "recipient", NULL);
    g_autofree char *sender = text_named(form, "sender", NULL);
    g_string_append(delivery->recipients, recipient ? recipient : "");
    delivery->null_sender = is_null_address(sender);
    delivery->timestamp = text_named(form, "timestamp", NULL);
    delivery->token = text_named(form, "token", NULL);
    delivery->signature = text_named(form, "signature", NULL);
    const FormField *whole = form_find(form, "body-mime");
    if (whole)
        delivery->message = g_object_ref(whole->stream);
    else if (form_find(form, "body-plain") || form_find(form, "body-html") ||
             form_find(form, "message-headers"))
        delivery->message = rebuild_mailgun(form);
}

static GMimeStream *rebuild_sendgrid(GPtrArray *form)
{
    Rebuild *rebuild = rebuild_new();
    json_auto_t *charsets = json_named(form, "charsets");
    g_autofree char *headers = text_named(form, "headers", charsets);
    rebuild_header_block(rebuild, headers);
    if (!headers)
        add_loose_headers(rebuild, form, charsets);
    return finish_from_form(rebuild, form, "text", "html", charsets);
}

static void read_sendgrid(Delivery *delivery, GPtrArray *form)
{
    json_auto_t *envelope = json_named(form, "envelope");
    EACH_ITEM(address, json_object_get(envelope, "to"))
        if (json_is_string(address))
            g_string_append_printf(delivery->recipients, "%s ", json_string_value(address));
    delivery->null_sender = is_null_address(field_text(envelope, "from"));
    const FormField *whole = form_find(form, "email");
    if (whole)
        delivery->message = g_object_ref(whole->stream);
    else if (envelope || form_find(form, "headers") || form_find(form, "text") ||
             form_find(form, "html"))
        delivery->message = rebuild_sendgrid(form);
}

static bool unwrap(Delivery *delivery, GMimeStream *body, IncomingFormat format,
                   const char *content_type, GError **error)
{
    if (format == INCOMING_RAW) {
        delivery->message = g_object_ref(body);
    } else if (format == INCOMING_POSTMARK) {
        postmark_read(delivery, body);
    } else {
        g_autoptr(GPtrArray) form = form_read(body, content_type, error);
        if (!form)
            return false;
        (format == INCOMING_MAILGUN ? read_mailgun : read_sendgrid)(delivery, form);
    }
    return delivery->message || refuse(error, REFUSED_UNREADABLE, "incoming.wrong_format", NULL);
}

Delivery *delivery_open(int fd, IncomingFormat format, const char *content_type, GError **error)
{
    g_autoptr(GMimeStream) body = g_mime_stream_fs_new_with_bounds(fd, 0, -1);
    g_mime_stream_fs_set_owner(GMIME_STREAM_FS(body), false);
    g_autoptr(Delivery) delivery = g_new0(Delivery, 1);
    delivery->recipients = g_string_new(NULL);
    return unwrap(delivery, body, format, content_type, error) ? g_steal_pointer(&delivery) : NULL;
}
