#include "daemon/mail/parse/rebuild.h"

#include "daemon/mail/parse/text.h"

enum { MAX_HEADER = 64 * 1024, MAX_ATTACHED = 64 * 1024 };

struct Rebuild {
    GString *headers, *attached;
    char *boundary;
    bool flowed, delsp;
};

Rebuild *rebuild_new(void)
{
    Rebuild rebuild = {g_string_new(NULL), g_string_new(NULL), g_uuid_string_random()};
    return g_memdup2(&rebuild, sizeof rebuild);
}

void rebuild_header(Rebuild *rebuild, const char *name, const char *value)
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

void rebuild_header_block(Rebuild *rebuild, const char *block)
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

bool rebuild_wants(const char *type)
{
    g_autofree char *name = text_one_line(type, 100);
    return MATCHES("^(message/|text/rfc822-headers)", name);
}

void rebuild_attach(Rebuild *rebuild, const char *type, const char *text)
{
    if (!text || rebuild->attached->len > MAX_ATTACHED)
        return;
    g_autofree char *name = text_one_line(type, 100);
    g_string_append_printf(rebuild->attached, "\n--%s\nContent-Type: %s\n\n%.*s", rebuild->boundary,
                           name, MAX_ATTACHED, text);
}

void rebuild_mention(Rebuild *rebuild, const char *type)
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

GMimeStream *rebuild_finish(Rebuild *rebuild, const char *plain, const char *html)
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
