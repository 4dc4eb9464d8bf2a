#include "daemon/mail/parse/parse.h"

#include <jansson.h>

#include "daemon/base/decode.h"
#include "daemon/mail/parse/body.h"
#include "daemon/mail/parse/delivery.h"
#include "daemon/mail/parse/headers.h"
#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/kind.h"
#include "daemon/mail/parse/mime.h"
#include "daemon/mail/parse/report.h"
#include "daemon/mail/parse/text.h"
#include "engine/phrase.h"
#include "engine/refusal.h"
#include "engine/sha256.h"

/* Finds what may be the token of the mail of ours that a message answers. */

/* A long thread must leave room for a report's returned headers. */
enum { MAX_FROM_OWN_HEADERS = INCOMING_MAX_TOKENS - 4 };

static void add(json_t *tokens, const char *start, size_t most)
{
    g_autofree char *token = g_ascii_strdown(start, INCOMING_TOKEN_LENGTH);
    if (json_array_size(tokens) >= most ||
        strspn(token, "abcdefghijklmnopqrstuvwxyz234567") != INCOMING_TOKEN_LENGTH)
        return;
    EACH_ITEM(known, tokens)
        if (g_str_equal(json_string_value(known), token))
            return;
    json_array_append_new(tokens, json_string(token));
}

static bool has_token_before(const char *text, const char *at_sign, char opener)
{
    return at_sign - text > INCOMING_TOKEN_LENGTH && at_sign[-INCOMING_TOKEN_LENGTH - 1] == opener;
}

static void add_plus_parts(json_t *tokens, const char *text, size_t most)
{
    for (const char *at = text; at && (at = strchr(at, '@')); at++)
        if (has_token_before(text, at, '+'))
            add(tokens, at - INCOMING_TOKEN_LENGTH, most);
}

/* Newest first, which is from the end. Some programs leave out the angle brackets. */
static void add_ids(json_t *tokens, const char *value, size_t most)
{
    g_autofree char *text = g_strdelimit(g_strconcat("<", value, NULL), " \t,", '<');
    for (const char *at = text + strlen(text); (at = memrchr(text, '@', at - text));)
        if (has_token_before(text, at, '<'))
            add(tokens, at - INCOMING_TOKEN_LENGTH, most);
}

static void add_recipients(json_t *tokens, GMimeHeaderList *headers)
{
    static const char *const NAMES[] = {"Delivered-To",
                                        "X-Original-To",
                                        "Envelope-To",
                                        "X-Envelope-To",
                                        "X-Delivered-To",
                                        "To",
                                        "Cc",
                                        "Bcc"};
    for (size_t name = 0; name < G_N_ELEMENTS(NAMES); name++)
        for (int i = 0; i < g_mime_header_list_get_count(headers); i++) {
            GMimeHeader *header = g_mime_header_list_get_header_at(headers, i);
            if (!g_ascii_strcasecmp(g_mime_header_get_name(header), NAMES[name]))
                add_plus_parts(tokens, g_mime_header_get_raw_value(header), MAX_FROM_OWN_HEADERS);
        }
}

/* The returned mail's own id and reply address; its References name other mails of ours. */
static void add_returned(json_t *tokens, const char *returned)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(
        PATTERN("(?m)^[> \\t]{0,8}(?:(?:Original-)?Message-ID|Reply-To):\\s{0,20}(.{1,300})"),
        returned, 0, &match);
    for (int seen = 0; seen < INCOMING_MAX_TOKENS && g_match_info_matches(match); seen++) {
        g_autofree char *value = g_match_info_fetch(match, 1);
        add_plus_parts(tokens, value, INCOMING_MAX_TOKENS);
        add_ids(tokens, value, INCOMING_MAX_TOKENS);
        g_match_info_next(match, NULL);
    }
    /* But the last of them is its own, which counts where a host has replaced the id. */
    g_autofree char *own = text_capture(PATTERN("(?s)\\A.*(<[a-z2-7]{24}@)ref\\."), returned);
    add_ids(tokens, own, INCOMING_MAX_TOKENS);
}

/* A list of candidates, best first. `recipients` are the envelope's, and `returned` is text that
 * may hold the headers that a report sends back; either may be "". */
static json_t *tokens_find(GMimeMessage *message, const char *recipients, const char *returned)
{
    GMimeObject *object = GMIME_OBJECT(message);
    json_t *tokens = json_array();
    add_plus_parts(tokens, recipients, MAX_FROM_OWN_HEADERS);
    add_recipients(tokens, object->headers);
    add_ids(tokens, g_mime_object_get_header(object, "In-Reply-To"), MAX_FROM_OWN_HEADERS);
    add_ids(tokens, g_mime_object_get_header(object, "References"), MAX_FROM_OWN_HEADERS);
    add_returned(tokens, returned);
    return tokens;
}

/* The copy of a message that the club stores. */

static void shorten(GMimePart *part, gint64 *room)
{
    GMimeDataWrapper *content = g_mime_part_get_content(part);
    if (!content || !content->stream)
        return;
    gint64 start = content->stream->bound_start;
    gint64 size = CLAMP(g_mime_stream_length(content->stream), 0, *room);
    g_autoptr(GMimeStream) shorter = g_mime_stream_substream(content->stream, start, start + size);
    g_mime_data_wrapper_set_stream(content, shorter);
    *room -= size;
}

/* Returns whether the part stays. */
static bool prune(GMimeObject *part, gint64 *room)
{
    if (GMIME_IS_MULTIPART(part)) {
        GMimeMultipart *parts = GMIME_MULTIPART(part);
        for (int i = 0; i < g_mime_multipart_get_count(parts);)
            if (prune(g_mime_multipart_get_part(parts, i), room))
                i++;
            else
                g_object_unref(g_mime_multipart_remove_at(parts, i));
        return true;
    }
    if (!body_is_shown(part) && !report_is_status(part))
        return false;
    shorten(GMIME_PART(part), room);
    return true;
}

/* Takes the attachments out of `message`, and returns at most INCOMING_MAX_KEPT bytes of the rest.
 */
static char *kept_in_base64(GMimeMessage *message)
{
    gint64 room = INCOMING_MAX_KEPT;
    if (message->mime_part && !prune(message->mime_part, &room)) {
        g_autoptr(GMimeTextPart) nothing = g_mime_text_part_new();
        g_mime_message_set_mime_part(message, GMIME_OBJECT(nothing));
    }
    g_autoptr(GMimeStream) stream = g_mime_stream_mem_new();
    g_mime_object_write_to_stream(GMIME_OBJECT(message), NULL, stream);
    GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));
    return g_base64_encode(bytes->data, MIN(bytes->len, INCOMING_MAX_KEPT));
}

/* Finds the parts of a message that may hold the member's words and that we cannot read. */

/* Of several, the last in this list is reported. */
typedef enum {
    UNREAD_NOTHING,
    UNREAD_FILE,
    UNREAD_PICTURE,
    UNREAD_WINMAIL,
    UNREAD_SIGNED, /* opaque S/MIME */
    UNREAD_ENCRYPTED,
} Unread;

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

/* `marked` is the body as marked text (lines.h). */
static Unread unread_in(GMimeMessage *message, const char *marked)
{
    if (MATCHES("^\\s*+-----BEGIN PGP MESSAGE-----", marked))
        return UNREAD_ENCRYPTED;
    Search search = {.has_text = MATCHES("\\S", marked)};
    if (message->mime_part)
        g_mime_message_foreach(message, search_part, &search);
    return search.found;
}

/* "" for UNREAD_NOTHING. */
static const char *unread_refusal_code(Unread unread)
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
