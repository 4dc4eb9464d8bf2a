#include "daemon/mail/parse/body.h"

#include "daemon/mail/parse/html.h"
#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/lines.h"
#include "daemon/mail/parse/plain.h"
#include "daemon/mail/parse/text.h"
#include "engine/refusal.h"

enum { MAX_DEPTH = 30, MAX_PARTS = 1000, MAX_HTML = 1024 * 1024 };
enum { MAX_RECOVERED_DEPTH = 3, MAX_PROLOGUE = 4096 };

static void split_prologue(GMimeMultipart *parts)
{
    const char *content = g_mime_multipart_get_prologue(parts);
    g_autofree char *start =
        text_decode(content, content ? strnlen(content, MAX_PROLOGUE) : 0, NULL);
    g_autofree char *boundary =
        text_capture(PATTERN("(?m)^--([\\w'()+,./:=?-]{1,100}) *\\n(?:Content-|\\n)"), start);
    if (!boundary || !boundary[strspn(boundary, "-")])
        return;
    g_autoptr(GMimeStream) stream = g_mime_stream_mem_new();
    g_mime_stream_printf(stream, "Content-Type: multipart/mixed; boundary=\"%s\"\n\n", boundary);
    g_mime_stream_write_string(stream, content);
    g_mime_stream_reset(stream);
    g_autoptr(GMimeParser) parser = g_mime_parser_new_with_stream(stream);
    g_autoptr(GMimeObject) found = g_mime_parser_construct_part(parser, NULL);
    if (!GMIME_IS_MULTIPART(found))
        return;
    g_mime_multipart_set_prologue(parts, NULL);
    g_mime_multipart_set_boundary(parts, boundary);
    for (int i = 0; i < g_mime_multipart_get_count(GMIME_MULTIPART(found)); i++)
        g_mime_multipart_add(parts, g_mime_multipart_get_part(GMIME_MULTIPART(found), i));
}

static void recover_parts(GMimeObject *part, int depth)
{
    if (depth > MAX_RECOVERED_DEPTH || !GMIME_IS_MULTIPART(part))
        return;
    GMimeMultipart *parts = GMIME_MULTIPART(part);
    if (!g_mime_multipart_get_count(parts))
        split_prologue(parts);
    for (int i = 0; i < g_mime_multipart_get_count(parts); i++)
        recover_parts(g_mime_multipart_get_part(parts, i), depth + 1);
}

void body_recover_parts(GMimeMessage *message)
{
    recover_parts(message->mime_part, 0);
}

static bool is_sane(GMimeObject *part, int depth, int *parts)
{
    if (depth > MAX_DEPTH || ++*parts > MAX_PARTS)
        return false;
    if (GMIME_IS_MESSAGE_PART(part)) {
        GMimeMessage *inner = g_mime_message_part_get_message(GMIME_MESSAGE_PART(part));
        return !inner || is_sane(inner->mime_part, depth + 1, parts);
    }
    if (GMIME_IS_MULTIPART(part))
        for (int i = 0; i < g_mime_multipart_get_count(GMIME_MULTIPART(part)); i++)
            if (!is_sane(g_mime_multipart_get_part(GMIME_MULTIPART(part), i), depth + 1, parts))
                return false;
    return true;
}

bool body_is_sane(GMimeMessage *message, GError **error)
{
    int parts = 0;
    return is_sane(message->mime_part, 0, &parts) ||
           refuse(error, REFUSED_UNREADABLE, "incoming.too_intricate", NULL);
}

static bool is_type(GMimeObject *part, const char *type, const char *subtype)
{
    return g_mime_content_type_is_type(g_mime_object_get_content_type(part), type, subtype);
}

bool body_is_shown(GMimeObject *part)
{
    if (!GMIME_IS_PART(part) || !(is_type(part, "text", "plain") || is_type(part, "text", "html")))
        return false;
    const char *name = g_mime_part_get_filename(GMIME_PART(part));
    /* Exchange makes such a file of the text that follows an inline photo. */
    if (name)
        return g_pattern_match_simple("ATT0000?.txt", name) ||
               g_pattern_match_simple("ATT0000?.htm", name);
    return !g_mime_part_is_attachment(GMIME_PART(part));
}

static bool has_parameter(GMimeObject *part, const char *name, const char *value)
{
    const char *found = g_mime_object_get_content_type_parameter(part, name);
    return found && !g_ascii_strcasecmp(found, value);
}

static GMimeStream *open_decoded(GMimeDataWrapper *content, bool flowed)
{
    g_mime_stream_reset(content->stream);
    GMimeStream *stream = g_mime_stream_filter_new(content->stream);
    /* A relay may pad lines, which would undo a soft line break. In flowed text a final space
     * counts. */
    if (content->encoding == GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE && !flowed) {
        g_autoptr(GMimeFilter) strip = g_mime_filter_strip_new();
        g_mime_stream_filter_add(GMIME_STREAM_FILTER(stream), strip);
    }
    if (content->encoding == GMIME_CONTENT_ENCODING_BASE64 ||
        content->encoding == GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE ||
        content->encoding == GMIME_CONTENT_ENCODING_UUENCODE) {
        g_autoptr(GMimeFilter) decoder = g_mime_filter_basic_new(content->encoding, false);
        g_mime_stream_filter_add(GMIME_STREAM_FILTER(stream), decoder);
    }
    return stream;
}

/* A pasted photo is one endless word in HTML, and the move may come after it. */
static void append_without_endless_words(GString *to, const char *bytes, size_t size, size_t *run)
{
    for (size_t i = 0; i < size; i++) {
        bool is_base64 = g_ascii_isalnum(bytes[i]) || (bytes[i] && strchr("+/\r\n", bytes[i]));
        *run = is_base64 ? *run + 1 : 0;
        if (*run < LINES_MAX_BYTES / 2)
            g_string_append_c(to, bytes[i]);
    }
}

char *body_text(GMimePart *part, size_t most)
{
    GMimeDataWrapper *content = g_mime_part_get_content(part);
    if (!content || !content->stream)
        return g_strdup("");
    g_autoptr(GMimeStream) stream =
        open_decoded(content, has_parameter(GMIME_OBJECT(part), "format", "flowed"));
    g_autoptr(GString) bytes = g_string_new(NULL);
    char piece[4096];
    for (size_t run = 0; bytes->len < most && !g_mime_stream_eos(stream);) {
        ssize_t got = g_mime_stream_read(stream, piece, sizeof piece);
        if (got < 0 || (got == 0 && g_mime_stream_eos(content->stream)))
            break;
        append_without_endless_words(bytes, piece, got, &run);
    }
    /* Half a character at the cut would make all of the text pass for Windows-1252. */
    const char *last = g_utf8_find_prev_char(bytes->str, bytes->str + bytes->len);
    if (bytes->len >= most && last && g_utf8_get_char_validated(last, -1) > 0x10ffff)
        g_string_truncate(bytes, last - bytes->str);
    return text_decode(bytes->str, bytes->len,
                       g_mime_object_get_content_type_parameter(GMIME_OBJECT(part), "charset"));
}

static void append_part(GString *marked, GMimeObject *part)
{
    bool is_html = is_type(part, "text", "html");
    g_autofree char *text = body_text(GMIME_PART(part), is_html ? MAX_HTML : 2 * LINES_MAX_BYTES);
    if (is_html)
        html_mark(marked, text);
    else if (!has_parameter(part, "format", "flowed"))
        plain_mark(marked, text, PLAIN_FIXED);
    else
        plain_mark(marked, text, has_parameter(part, "delsp", "yes") ? PLAIN_DELSP : PLAIN_FLOWED);
}

static bool holds(GMimeObject *part, const char *subtype)
{
    if (!GMIME_IS_MULTIPART(part))
        return body_is_shown(part) && is_type(part, "text", subtype);
    for (int i = 0; i < g_mime_multipart_get_count(GMIME_MULTIPART(part)); i++)
        if (holds(g_mime_multipart_get_part(GMIME_MULTIPART(part), i), subtype))
            return true;
    return false;
}

static GMimeObject *choose_alternative(GMimeMultipart *parts, const char *subtype)
{
    GMimeObject *other = NULL;
    for (int i = 0; i < g_mime_multipart_get_count(parts); i++) {
        GMimeObject *part = g_mime_multipart_get_part(parts, i);
        if (holds(part, subtype))
            return part;
        if (!other && holds(part, "*"))
            other = part;
    }
    return other;
}

static void append_shown(GString *marked, GMimeObject *part, const char *subtype)
{
    if (!part || marked->len >= LINES_MAX_BYTES)
        return;
    if (body_is_shown(part))
        append_part(marked, part);
    if (!GMIME_IS_MULTIPART(part))
        return;
    GMimeMultipart *parts = GMIME_MULTIPART(part);
    if (is_type(part, "multipart", "alternative"))
        append_shown(marked, choose_alternative(parts, subtype), subtype);
    else
        for (int i = 0; i < g_mime_multipart_get_count(parts); i++)
            append_shown(marked, g_mime_multipart_get_part(parts, i), subtype);
}

/* A gateway that flattens a message may leave it labelled as multipart. */
static void append_stray_text(GString *marked, GMimeObject *part)
{
    if (!GMIME_IS_MULTIPART(part) || g_mime_multipart_get_count(GMIME_MULTIPART(part)))
        return;
    const char *stray = g_mime_multipart_get_prologue(GMIME_MULTIPART(part));
    g_autofree char *text = text_decode(stray, stray ? strnlen(stray, LINES_MAX_BYTES) : 0, NULL);
    if (!strstr(text, "\nContent-")) /* parts under another boundary: still encoded */
        plain_mark(marked, text, PLAIN_FIXED);
}

char *body_marked(GMimeMessage *message, BodyType type)
{
    const char *subtype = type == BODY_HTML ? "html" : "plain";
    GString *marked = g_string_new(NULL);
    if (holds(message->mime_part, subtype))
        append_shown(marked, message->mime_part, subtype);
    else if (type == BODY_PLAIN)
        append_stray_text(marked, message->mime_part);
    return g_string_free(marked, false);
}
