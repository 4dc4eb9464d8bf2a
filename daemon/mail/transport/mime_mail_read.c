/* Reading back a mail of ours, for the demo's mailbox. */
#include "daemon/mail/transport/mime_mail.h"

#include <gmime/gmime.h>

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
