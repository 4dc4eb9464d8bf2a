#include "daemon/mail/transport/mime_mail.h"

#include <gmime/gmime.h>
#include <string.h>

#include "daemon/base/decode.h"
#include "daemon/base/input.h"

/* A header's line holds 998 bytes, and a name or an id can't always be folded. */
enum { LONGEST_PHRASE = 200, LONGEST_ID = 900 };

static void mime_init(void)
{
    gmime_start();
}

/* Text that is fit for a header: valid, on one line and of bounded length. */
static char *one_line(const char *text)
{
    g_autofree char *whole = input_line(text);
    glong length = MIN(g_utf8_strlen(whole, -1), LONGEST_PHRASE);
    GString *line = g_string_new_len(whole, g_utf8_offset_to_pointer(whole, length) - whole);
    /* GMime passes a typed "=?utf-8?q?=0A?=" on as it is, and the reader would decode it. */
    g_string_replace(line, "=?", "= ?", 0);
    return g_strstrip(g_string_free(line, FALSE));
}

static void set_header(GMimeObject *object, const char *name, const char *value)
{
    g_autofree char *line = one_line(value);
    if (*line)
        g_mime_object_set_header(object, name, line, "utf-8");
}

static void set_number(GMimeObject *object, const char *name, gint64 number)
{
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, number);
    if (number)
        set_header(object, name, digits);
}

/* GMime would turn a long value into encoded words, which break URLs and ids. */
static void set_verbatim(GMimeObject *object, const char *name, const char *value)
{
    g_autofree char *raw = g_strdup_printf(" %s\n", value);
    g_mime_object_set_header(object, name, "", NULL);
    GMimeHeaderList *headers = g_mime_object_get_header_list(object);
    g_mime_header_set_raw_value(g_mime_header_list_get_header(headers, name), raw);
}

static bool is_an_id(const char *id)
{
    for (const char *at = id; *at; at++)
        if (!g_ascii_isgraph(*at) || *at == '<' || *at == '>')
            return false;
    return *id && strlen(id) <= LONGEST_ID;
}

static void set_ids(GMimeObject *object, const char *name, const char *const *ids)
{
    g_autoptr(GString) value = g_string_new(NULL);
    for (; ids && *ids; ids++)
        if (is_an_id(*ids))
            g_string_append_printf(value, "%s<%s>", value->len ? "\n " : "", *ids);
    if (value->len)
        set_verbatim(object, name, value->str);
}

static void set_id(GMimeObject *object, const char *name, const char *id)
{
    set_ids(object, name, (const char *const[]){id, NULL});
}

static void add_address(GMimeMessage *message, GMimeAddressType type, const char *name,
                        const char *address)
{
    if (!address)
        return;
    g_autofree char *clean_name = one_line(name);
    g_autoptr(GString) clean_address = g_string_new(NULL);
    for (const char *at = address; *at; at++)
        if (!g_ascii_iscntrl(*at) && !strchr(" <>,", *at))
            g_string_append_c(clean_address, *at);

    InternetAddress *mailbox =
        internet_address_mailbox_new(*clean_name ? clean_name : NULL, clean_address->str);
    internet_address_set_charset(mailbox, "utf-8");
    internet_address_list_add(g_mime_message_get_addresses(message, type), mailbox);
    g_object_unref(mailbox);
}

static void set_unsubscribe(GMimeObject *object, const char *url)
{
    g_autofree char *escaped = g_uri_escape_string(url, ":/?#[]@!$&'()*+,;=%", FALSE);
    g_autofree char *value = g_strdup_printf("<%s>", escaped);
    set_verbatim(object, "List-Unsubscribe", value);
    if (!g_str_has_prefix(url, "mailto:"))
        set_verbatim(object, "List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
}

static void set_usual_headers(GMimeMessage *message, const MimeMail *mail)
{
    GMimeObject *object = GMIME_OBJECT(message);
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(mail->date);
    g_assert(date);
    g_mime_message_set_date(message, date);
    add_address(message, GMIME_ADDRESS_TYPE_FROM, mail->from_name, mail->from);
    add_address(message, GMIME_ADDRESS_TYPE_TO, mail->to_name, mail->to);
    add_address(message, GMIME_ADDRESS_TYPE_REPLY_TO, NULL, mail->reply_to);
    set_header(object, "Subject", mail->subject);
    set_id(object, "Message-ID", mail->message_id);
    set_id(object, "In-Reply-To", mail->in_reply_to);
    set_ids(object, "References", mail->references);
}

static void set_robot_headers(GMimeObject *object, const MimeMail *mail)
{
    set_header(object, "Auto-Submitted", mail->answer ? "auto-replied" : "auto-generated");
    set_header(object, "X-Auto-Response-Suppress", "OOF, AutoReply");
    if (mail->unsubscribe_url)
        set_unsubscribe(object, mail->unsubscribe_url);
    set_header(object, "X-Turnpost-Kind", mail->kind);
    set_header(object, "X-PM-Metadata-token", mail->token);
    set_number(object, "X-Turnpost-Game", mail->game);
    set_number(object, "X-Turnpost-Turn", mail->turn);
}

static GMimeObject *part_new(const char *type, const char *bytes, size_t size,
                             GMimeContentEncoding encoding)
{
    GMimePart *part = g_mime_part_new();
    GMimeContentType *content_type = g_mime_content_type_parse(NULL, type);
    g_mime_object_set_content_type(GMIME_OBJECT(part), content_type);
    GMimeStream *stream = g_mime_stream_mem_new_with_buffer(bytes, size);
    GMimeDataWrapper *content =
        g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT);
    g_mime_part_set_content(part, content);
    g_mime_part_set_content_encoding(part, encoding);
    g_object_unref(content);
    g_object_unref(stream);
    g_object_unref(content_type);
    return GMIME_OBJECT(part);
}

static GMimeObject *text_part_new(const char *type, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autoptr(GString) lines = g_string_new(valid);
    g_string_replace(lines, "\r\n", "\n", 0);
    g_strdelimit(lines->str, "\r", '\n');
    if (!g_str_has_suffix(lines->str, "\n"))
        g_string_append_c(lines, '\n');
    return part_new(type, lines->str, lines->len, GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
}

/* RFC 2231. GMime would cut a long name inside a character, which some readers can't mend. */
static void set_international_name(GMimeObject *part, const char *disposition, const char *name)
{
    enum { PIECE = 20 };
    g_autoptr(GString) value = g_string_new(disposition);
    long length = g_utf8_strlen(name, -1);
    for (long at = 0; at < length; at += PIECE) {
        g_autofree char *piece = g_utf8_substring(name, at, MIN(at + PIECE, length));
        g_string_append_printf(value, ";\n filename*%ld*=%s", at / PIECE, at ? "" : "utf-8''");
        g_string_append_uri_escaped(value, piece, NULL, FALSE);
    }
    set_verbatim(part, "Content-Disposition", value->str);
}

static GMimeObject *file_part_new(const MimeFile *file, bool shown)
{
    size_t size;
    const char *bytes = g_bytes_get_data(file->bytes, &size);
    g_autofree char *type = one_line(file->type ? file->type : "application/octet-stream");
    g_autofree char *name = one_line(file->name);
    GMimeObject *part = part_new(type, bytes, size, GMIME_CONTENT_ENCODING_BASE64);
    const char *disposition = shown ? "inline" : "attachment";
    g_mime_object_set_disposition(part, disposition);
    if (!g_str_is_ascii(name))
        set_international_name(part, disposition, name);
    else if (*name)
        g_mime_part_set_filename(GMIME_PART(part), name);
    set_id(part, "Content-ID", file->content_id);
    return part;
}

/* Takes over `part`. */
static void add_part(GMimeObject *multipart, GMimeObject *part)
{
    g_mime_multipart_add(GMIME_MULTIPART(multipart), part);
    g_object_unref(part);
}

/* Takes over `first`. */
static GMimeObject *multipart_new(const char *subtype, GMimeObject *first)
{
    GMimeObject *multipart = GMIME_OBJECT(g_mime_multipart_new_with_subtype(subtype));
    add_part(multipart, first);
    return multipart;
}

/* Takes over `part`, and wraps it up with the files that are shown, or with the others, if any. */
static GMimeObject *with_files(GMimeObject *part, const MimeMail *mail, bool shown)
{
    GMimeObject *whole = NULL;
    for (size_t i = 0; i < mail->file_count; i++) {
        if ((mail->html && mail->files[i].content_id) != shown)
            continue;
        if (!whole)
            whole = multipart_new(shown ? "related" : "mixed", part);
        add_part(whole, file_part_new(&mail->files[i], shown));
    }
    if (whole && shown)
        g_mime_object_set_content_type_parameter(whole, "type", "text/html");
    return whole ? whole : part;
}

static GMimeObject *body_new(const MimeMail *mail)
{
    GMimeObject *body = text_part_new("text/plain; charset=utf-8", mail->text);
    if (mail->html) {
        GMimeObject *html = text_part_new("text/html; charset=utf-8", mail->html);
        body = multipart_new("alternative", body);
        add_part(body, with_files(html, mail, true));
    }
    body = with_files(body, mail, false);
    set_header(body, "Content-Language", mail->language);
    return body;
}

GBytes *mime_mail_write(const MimeMail *mail)
{
    mime_init();
    GMimeMessage *message = g_mime_message_new(FALSE);
    set_usual_headers(message, mail);
    set_robot_headers(GMIME_OBJECT(message), mail);
    GMimeObject *body = body_new(mail);
    g_mime_message_set_mime_part(message, body);
    g_object_unref(body);

    GMimeFormatOptions *format = g_mime_format_options_new();
    g_mime_format_options_set_newline_format(format, GMIME_NEWLINE_FORMAT_DOS);
    char *mime = g_mime_object_to_string(GMIME_OBJECT(message), format);
    g_mime_format_options_free(format);
    g_object_unref(message);
    return g_bytes_new_take(mime, strlen(mime));
}

/* Reading back a mail of ours, for the demo's mailbox. */

typedef struct {
    GString *text, *html;
} Content;

static json_t *string_or_null(const char *text)
{
    if (!text || !*text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static GString *decoded(GMimePart *part)
{
    GMimeStream *stream = g_mime_stream_mem_new();
    GMimeDataWrapper *content = g_mime_part_get_content(part);
    if (content)
        g_mime_data_wrapper_write_to_stream(content, stream);
    GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));
    GString *copy = g_string_new_len((const char *)bytes->data, bytes->len);
    g_object_unref(stream);
    return copy;
}

/* The quotes keep one id from matching the start of another. */
static void embed_picture(GString *html, GMimePart *part)
{
    g_autoptr(GString) bytes = decoded(part);
    g_autofree char *base64 = g_base64_encode((const guchar *)bytes->str, bytes->len);
    g_autofree char *type =
        g_mime_content_type_get_mime_type(g_mime_object_get_content_type(GMIME_OBJECT(part)));
    for (const char *quote = "\"'"; *quote; quote++) {
        g_autofree char *link =
            g_strdup_printf("%ccid:%s%c", *quote, g_mime_part_get_content_id(part), *quote);
        g_autofree char *uri =
            g_strdup_printf("%cdata:%s;base64,%s%c", *quote, type, base64, *quote);
        g_string_replace(html, link, uri, 0);
    }
}

/* mime_mail_write puts the text first, then the HTML, then its pictures. */
static void read_part(GMimeObject *parent, GMimeObject *object, void *data)
{
    Content *content = data;
    if (!GMIME_IS_PART(object) || g_mime_part_is_attachment(GMIME_PART(object)))
        return;
    GMimePart *part = GMIME_PART(object);
    GMimeContentType *type = g_mime_object_get_content_type(object);
    if (!content->text && g_mime_content_type_is_type(type, "text", "plain"))
        content->text = decoded(part);
    else if (!content->html && g_mime_content_type_is_type(type, "text", "html"))
        content->html = decoded(part);
    else if (content->html && g_mime_part_get_content_id(part))
        embed_picture(content->html, part);
}

/* Frees `text`. */
static json_t *take_lines(GString *text)
{
    g_autoptr(GString) lines = text;
    if (!lines)
        return json_null();
    g_string_replace(lines, "\r\n", "\n", 0);
    return string_or_null(lines->str);
}

static InternetAddress *first_of(InternetAddressList *list)
{
    return internet_address_list_length(list) ? internet_address_list_get_address(list, 0) : NULL;
}

static const char *address_of(InternetAddress *mailbox)
{
    return INTERNET_ADDRESS_IS_MAILBOX(mailbox)
               ? internet_address_mailbox_get_addr(INTERNET_ADDRESS_MAILBOX(mailbox))
               : NULL;
}

static json_t *describe(GMimeMessage *message)
{
    InternetAddress *to = first_of(g_mime_message_get_to(message));
    InternetAddress *reply_to = first_of(g_mime_message_get_reply_to(message));
    const char *kind = g_mime_object_get_header(GMIME_OBJECT(message), "X-Turnpost-Kind");
    const char *game = g_mime_object_get_header(GMIME_OBJECT(message), "X-Turnpost-Game");
    GDateTime *date = g_mime_message_get_date(message);
    Content content = {0};
    g_mime_message_foreach(message, read_part, &content);

    json_t *mail = json_object();
    json_object_set_new(mail, "to", string_or_null(address_of(to)));
    json_object_set_new(mail, "to_name", string_or_null(to ? internet_address_get_name(to) : NULL));
    json_object_set_new(mail, "reply_to", string_or_null(address_of(reply_to)));
    json_object_set_new(mail, "subject", string_or_null(g_mime_message_get_subject(message)));
    json_object_set_new(mail, "message_id", string_or_null(g_mime_message_get_message_id(message)));
    json_object_set_new(mail, "kind", string_or_null(kind));
    json_object_set_new(mail, "game",
                        game ? json_integer(g_ascii_strtoll(game, NULL, 10)) : json_null());
    json_object_set_new(mail, "date", date ? json_integer(g_date_time_to_unix(date)) : json_null());
    json_object_set_new(mail, "text", take_lines(content.text));
    json_object_set_new(mail, "html", take_lines(content.html));
    return mail;
}

json_t *mime_mail_read(GBytes *mime)
{
    mime_init();
    size_t size;
    const char *bytes = g_bytes_get_data(mime, &size);
    GMimeStream *stream = g_mime_stream_mem_new_with_buffer(bytes, size);
    GMimeParser *parser = g_mime_parser_new_with_stream(stream);
    GMimeMessage *message = g_mime_parser_construct_message(parser, NULL);
    json_t *mail = message ? describe(message) : NULL;
    if (message)
        g_object_unref(message);
    g_object_unref(parser);
    g_object_unref(stream);
    return mail;
}
