#include "daemon/mail/read/headers.h"

#include "daemon/mail/read/text.h"

enum { MAX_HEADER = 2000, MAX_ID = 250, MAX_REFERENCES = 20 };

bool headers_have(GMimeMessage *message, const char *name)
{
    return g_mime_header_list_contains(GMIME_OBJECT(message)->headers, name);
}

bool headers_are_a_mails(GMimeMessage *message)
{
    static const char *const USUAL[] = {"From", "To", "Subject", "Message-ID", "Delivered-To"};
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL); i++)
        if (headers_have(message, USUAL[i]))
            return true;
    return false;
}

char *headers_get(GMimeMessage *message, const char *name)
{
    const char *value = g_mime_object_get_header(GMIME_OBJECT(message), name);
    return value ? text_one_line(value, MAX_HEADER) : NULL;
}

const char *headers_from(GMimeMessage *message)
{
    InternetAddressList *list = g_mime_message_get_from(message);
    const char *found = "";
    /* An unquoted "Quillon, Mabel <…>" parses as two, of which the first has no domain. */
    for (int i = 0; i < internet_address_list_length(list) && !strchr(found, '@'); i++) {
        InternetAddress *address = internet_address_list_get_address(list, i);
        if (INTERNET_ADDRESS_IS_MAILBOX(address))
            found = internet_address_mailbox_get_idn_addr(INTERNET_ADDRESS_MAILBOX(address));
    }
    return found;
}

bool headers_have_null_path(GMimeMessage *message)
{
    g_autofree char *path = headers_get(message, "Return-Path");
    return path && MATCHES("^<\\s*(mailer-daemon)?>$", path);
}

bool headers_id_is_safe(const char *id)
{
    if (!id || !*id || strlen(id) > MAX_ID)
        return false;
    for (const char *at = id; *at; at++)
        if (!g_ascii_isgraph(*at) || strchr("<>()\"\\,;", *at))
            return false;
    return !strstr(id, "=?"); /* would be decoded as an encoded word */
}

json_t *headers_references(GMimeMessage *message)
{
    json_t *ids = json_array();
    const char *value = g_mime_object_get_header(GMIME_OBJECT(message), "References");
    for (const char *at = value; at && (at = strchr(at, '<'));) {
        size_t length = strcspn(++at, "<>");
        g_autofree char *id = g_strndup(at, length);
        if (at[length] == '>' && headers_id_is_safe(id))
            json_array_append_new(ids, json_string(id));
        if (json_array_size(ids) > MAX_REFERENCES)
            json_array_remove(ids, 1);
    }
    return ids;
}
