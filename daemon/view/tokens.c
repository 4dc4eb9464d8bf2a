#include "daemon/view/tokens.h"

#include <string.h>

G_DEFINE_QUARK(template_error, template_error)

bool tokens_fail(GError **error, int line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_set_error(error, TEMPLATE_ERROR, 0, "line %d: %s", line, cause);
    return false;
}

/* Braces between quotes don't end a tag. */
static const char *find_tag_end(const char *at, const char *closer)
{
    for (bool quoted = false; *at; at++) {
        if (quoted && at[0] == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && strncmp(at, closer, strlen(closer)) == 0)
            return at;
    }
    return NULL;
}

/* These two return what follows the token. */
static const char *read_tag(const char *at, Token *token, GError **error)
{
    at += strlen("{{");
    token->kind = TOKEN_TAG;
    if (*at && strchr("{#^/<>$!", *at))
        token->sigil = *at++;
    const char *closer = token->sigil == '{' ? "}}}" : "}}";
    const char *end = token->sigil == '!' ? strstr(at, closer) : find_tag_end(at, closer);
    if (!end) {
        tokens_fail(error, token->line, "a tag lacks its %s or a closing quote", closer);
        return NULL;
    }
    token->text = at;
    token->length = (size_t)(end - at);
    return end + strlen(closer);
}

static const char *read_text(const char *at, Token *token)
{
    token->text = at;
    while (*at && *at != '\n' && !(at[0] == '{' && at[1] == '{'))
        at++;
    at += *at == '\n';
    token->length = (size_t)(at - token->text);
    return at;
}

static bool is_silent(const Token *token)
{
    if (token->kind == TOKEN_TAG)
        return token->sigil && token->sigil != '{';
    return strspn(token->text, " \t\r\n") >= token->length;
}

/* Takes the white space out of the line that starts at `first`, if its tags stand alone. */
static void trim_line(GArray *tokens, guint first)
{
    bool has_tag = false, opens_block = false, holds_block = false;
    for (guint i = first; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (!is_silent(token))
            return;
        has_tag |= token->kind == TOKEN_TAG;
        holds_block |= opens_block && token->sigil == '/';
        opens_block |= token->sigil == '$';
    }
    for (guint i = first; has_tag && i < tokens->len; i++) {
        Token *token = &g_array_index(tokens, Token, i);
        if (token->kind != TOKEN_TEXT)
            continue;
        if (holds_block && token->text[token->length - 1] == '\n')
            token->kind = TOKEN_LINE_END;
        token->length = 0;
    }
}

GArray *tokens_read(const char *source, GError **error)
{
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    guint line_start = 0;
    int line = 1;
    for (const char *at = source; *at;) {
        Token token = {.line = line};
        bool is_tag = at[0] == '{' && at[1] == '{';
        const char *next = is_tag ? read_tag(at, &token, error) : read_text(at, &token);
        if (!next)
            return NULL;
        g_array_append_val(tokens, token);
        for (; at < next; at++)
            line += *at == '\n';
        if (!*at || at[-1] == '\n') {
            trim_line(tokens, line_start);
            line_start = tokens->len;
        }
    }
    return g_steal_pointer(&tokens);
}
