#include "daemon/mail/parse/delivery.h"

#include "daemon/mail/parse/form.h"
#include "daemon/mail/parse/postmark.h"
#include "daemon/mail/parse/rebuild.h"
#include "daemon/mail/parse/text.h"
#include "engine/refusal.h"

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
