#include "daemon/mail/parse/unread.h"

#include "daemon/mail/parse/body.h"
#include "daemon/mail/parse/text.h"

typedef struct {
    bool has_text;
    Unread found;
} Search;

static Unread unread_in_part(GMimeObject *part, bool has_text)
{
    g_autofree char *raw_type = g_mime_content_type_get_mime_type(part->content_type);
    g_autofree char *type = text_one_line(raw_type, 100);
    g_autofree char *name =
        text_one_line(GMIME_IS_PART(part) ? g_mime_part_get_filename(GMIME_PART(part)) : "", 300);
    g_autofree char *smime =
        text_one_line(g_mime_object_get_content_type_parameter(part, "smime-type"), 100);
    if (MATCHES("^multipart/encrypted$|/pgp-encrypted$|rpmsg", type) || MATCHES("enveloped", smime))
        return UNREAD_ENCRYPTED;
    if (MATCHES("pkcs7-mime$", type) || MATCHES("^smime\\.p7m$", name))
        return UNREAD_SIGNED;
    if (MATCHES("ms-tnef$", type) || MATCHES("^winmail\\.dat$", name))
        return UNREAD_WINMAIL;
    if (GMIME_IS_MULTIPART(part) || body_is_shown(part) ||
        MATCHES("-signature$|/pgp-keys$|vcard$", type))
        return UNREAD_NOTHING;
    /* A quote of our mail brings our pictures back, which are inline PNGs. */
    if (has_text && MATCHES("^image/png$", type) && !g_mime_part_is_attachment(GMIME_PART(part)))
        return UNREAD_NOTHING;
    return MATCHES("^image/", type) ? UNREAD_PICTURE : UNREAD_FILE;
}

static void search_part(GMimeObject *parent, GMimeObject *part, void *data)
{
    Search *search = data;
    Unread unread = unread_in_part(part, search->has_text);
    search->found = MAX(search->found, unread);
}

Unread unread_in(GMimeMessage *message, const char *marked)
{
    if (MATCHES("^\\s*+-----BEGIN PGP MESSAGE-----", marked))
        return UNREAD_ENCRYPTED;
    Search search = {.has_text = MATCHES("\\S", marked)};
    if (message->mime_part)
        g_mime_message_foreach(message, search_part, &search);
    return search.found;
}

const char *unread_refusal_code(Unread unread)
{
    static const char *const CODES[] = {
        [UNREAD_NOTHING] = "",
        [UNREAD_FILE] = "incoming.only_a_file",
        [UNREAD_PICTURE] = "incoming.only_a_picture",
        [UNREAD_WINMAIL] = "incoming.winmail",
        [UNREAD_SIGNED] = "incoming.signed",
        [UNREAD_ENCRYPTED] = "incoming.encrypted",
    };
    return CODES[unread];
}
