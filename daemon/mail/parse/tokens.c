#include "daemon/mail/parse/tokens.h"

#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/text.h"
#include "engine/phrase.h"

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
}

json_t *tokens_find(GMimeMessage *message, const char *recipients, const char *returned)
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
