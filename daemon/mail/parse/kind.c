#include "daemon/mail/parse/kind.h"

#include "daemon/mail/parse/headers.h"
#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/lines.h"
#include "daemon/mail/parse/text.h"
#include "daemon/mail/parse/typed.h"

#define AUTOMATIC_SUBJECT "^[\\[(* ]*(<<automatic subject>>|<<automatic prefix>> ?:)"

/* Outlook sends nothing but a first line, "[like] Ann reacted to your message:". The name of the
 * picture in it is the same in every language. */
#define OUTLOOK_REACTION                                                                           \
    "^(\\[(like|heart|celebrate|laugh|surprised|sad|thumbs ?(up|down)|0)\\]|"                      \
    "<https://\\S+/assets/reaction/\\S+>).*[:：]$|"                                               \
    "\\S <<reacted>> ?:$"

/* Gmail's part for machines, or that of RFC 9078. */
static void find_reaction(GMimeObject *parent, GMimeObject *part, void *found)
{
    const char *disposition = g_mime_object_get_disposition(part);
    *(bool *)found |= disposition && !g_ascii_strcasecmp(disposition, "reaction");
    *(bool *)found |=
        g_mime_content_type_is_type(part->content_type, "text", "vnd.google.email-reaction+json") &&
        (!disposition || g_ascii_strcasecmp(disposition, "attachment"));
}

/* Only the first lines count, since a person's reply may quote a reaction. Gmail's text is an emoji
 * and "Ann reacted via Gmail" with a link. */
static bool starts_as_a_reaction(const char *marked)
{
    g_autoptr(Lines) lines = lines_parse(marked);
    int first = lines_next_filled(lines, 0), second = lines_next_filled(lines, first + 1);
    if (!lines_is(lines, first, MARK_OPEN) || line_is_chat(lines->at[first].text))
        return false;
    if (MATCHES(OUTLOOK_REACTION, lines->at[first].text))
        return true;
    return !MATCHES("\\pL|\\d", lines->at[first].text) && lines_is(lines, second, MARK_OPEN) &&
           strstr(lines->at[second].text, "Gmail") &&
           (strstr(marked, "emojireactionemail") || strstr(lines->at[second].text, "reacted via"));
}

static bool is_a_reaction(GMimeMessage *message, const char *plain, const char *html)
{
    bool found = false;
    if (message->mime_part)
        g_mime_message_foreach(message, find_reaction, &found);
    return found || starts_as_a_reaction(plain) || starts_as_a_reaction(html);
}

/* A group that drops our header still leaves our reply address, which holds a token. */
static bool is_our_own(GMimeMessage *message)
{
    const GRegex *token = PATTERN("\\+[a-z2-7]{24}@");
    return headers_have(message, "X-Turnpost-Kind") ||
           (headers_match(message, "Reply-To", token) && !headers_match(message, "To", token));
}

static bool came_through_a_group(GMimeMessage *message)
{
    return headers_have(message, "List-Id") || headers_have(message, "List-Post") ||
           headers_have(message, "Mailing-List") || headers_say_redirected(message) ||
           headers_match(message, "Precedence", PATTERN("^list"));
}

static bool is_a_report(GMimeMessage *message)
{
    return message->mime_part &&
           g_mime_content_type_is_type(message->mime_part->content_type, "multipart", "report");
}

static bool has_a_line(const char *typed, bool (*has_shape)(const char *))
{
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);
    for (char **line = lines; *line; line++)
        if (has_shape(*line))
            return true;
    return false;
}

/* A forwarder may send from a no-reply address of its own, with the writer's in Reply-To. */
static bool is_from_nobody(GMimeMessage *message, const char *plain, const char *html)
{
    g_autofree char *writer = headers_writer(message), *from = text_one_line(writer, 300);
    if (!MATCHES("^(no|do[-_.]?not)[-_.]?reply[@+-]", from))
        return false;
    g_autofree char *typed = typed_in_bodies(plain, html, NULL);
    return !headers_have(message, "Reply-To") || !has_a_line(typed, line_may_be_instruction);
}

static bool has_a_robots_subject(GMimeMessage *message, const char *plain, const char *html)
{
    g_autofree char *whole = text_one_line(g_mime_message_get_subject(message), 300);
    g_autofree char *subject = headers_subject(message);
    if (MATCHES(AUTOMATIC_SUBJECT, whole) || MATCHES(AUTOMATIC_SUBJECT, subject))
        return true;
    /* What follows "Re:" is our own subject, with names that members chose. */
    whole[strcspn(whole, ":")] = '\0';
    if (!MATCHES("\\b<<away subject>>", whole))
        return false;
    g_autofree char *typed = typed_in_bodies(plain, html, NULL);
    return !has_a_line(typed, line_is_instruction);
}

/* The club's address may be a group, so a list's headers alone say nothing about the writer. Some
 * groups write "Precedence: bulk" on everything, and some relays add List-Unsubscribe. */
static bool is_mass_mail(GMimeMessage *message, bool has_token, const char *plain, const char *html)
{
    bool bulk = headers_match(message, "Precedence", PATTERN("^bulk")) ||
                headers_match(message, "X-Precedence", PATTERN("^bulk")) ||
                headers_say_redirected(message);
    if (!came_through_a_group(message))
        return bulk || (headers_have(message, "List-Unsubscribe") && !has_token &&
                        !headers_have(message, "In-Reply-To"));
    g_autofree char *typed = typed_in_bodies(plain, html, NULL);
    if (MATCHES("\\b<<automatic text>>", typed))
        return !has_a_line(typed, line_is_instruction);
    return (bulk || !has_token) && !has_a_line(typed, line_may_be_instruction);
}

IncomingKind kind_of_mail(GMimeMessage *message, bool null_sender, bool has_token,
                          const char *plain, const char *html)
{
    if (is_a_reaction(message, plain, html))
        return INCOMING_REACTION;
    bool robot =
        null_sender || headers_have_null_path(message) || is_from_nobody(message, plain, html) ||
        headers_say_automatic(message) || is_our_own(message) || is_a_report(message) ||
        has_a_robots_subject(message, plain, html) || is_mass_mail(message, has_token, plain, html);
    return robot ? INCOMING_AUTO_REPLY : INCOMING_REPLY;
}
