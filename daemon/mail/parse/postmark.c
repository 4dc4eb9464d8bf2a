#include "daemon/mail/parse/postmark.h"

#include "daemon/mail/parse/rebuild.h"
#include "daemon/mail/parse/text.h"
#include "engine/phrase.h"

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

void postmark_read(Delivery *delivery, GMimeStream *body)
{
    Feed feed = {body};
    json_auto_t *posted = json_load_callback(feed_json, &feed, JSON_ALLOW_NUL, NULL);
    read_envelope(delivery, posted);
    const json_t *whole = json_object_get(posted, "RawEmail");
    if (json_string_length(whole))
        delivery->message =
            g_mime_stream_mem_new_with_buffer(json_string_value(whole), json_string_length(whole));
    else if (field_text(posted, "From") || json_object_get(posted, "Headers"))
        delivery->message = rebuild_postmark(posted);
}
