#include "daemon/base/formatter.h"

#include "daemon/base/catalogue.h"
#include "daemon/base/dates.h"
#include "engine/digits.h"
#include "engine/typed/lexicon.h"

Name name_parse(const char *text, size_t length)
{
    g_autofree char *whole = g_strndup(text, length);
    if (g_str_equal(whole, "."))
        return g_new0(char *, 1);
    if (!length || whole[0] == '.' || whole[length - 1] == '.' || strstr(whole, ".."))
        return NULL;
    for (size_t i = whole[0] == '@'; i < length; i++)
        if (!g_ascii_isalnum(whole[i]) && whole[i] != '_' && whole[i] != '-' && whole[i] != '.')
            return NULL;
    return g_strsplit(whole, ".", -1);
}

static const json_t *find_built_in(const Scope *scope, const char *name)
{
    if (g_str_equal(name, "@languages"))
        return catalogue_languages();
    while (scope && !scope->number)
        scope = scope->outer;
    if (!scope)
        return NULL;
    if (g_str_equal(name, "@first"))
        return json_boolean(json_integer_value(scope->number) == 1);
    if (g_str_equal(name, "@last"))
        return json_boolean(scope->last);
    return g_str_equal(name, "@number") ? scope->number : NULL;
}

static const json_t *find_innermost(const Scope *scope)
{
    while (scope && scope->alias)
        scope = scope->outer;
    return scope ? scope->value : NULL;
}

static const json_t *find_outward(const Scope *scope, const char *name)
{
    for (; scope; scope = scope->outer) {
        if (scope->alias && g_str_equal(scope->alias, name))
            return scope->value;
        const json_t *found = scope->alias ? NULL : json_object_get(scope->value, name);
        if (found)
            return found;
    }
    return NULL;
}

static const json_t *find_within(const json_t *value, const char *part)
{
    if (json_is_array(value) && g_ascii_isdigit(part[0]))
        return json_array_get(value, g_ascii_strtoull(part, NULL, 10));
    return json_object_get(value, part);
}

const json_t *scope_find(const Scope *scope, Name name)
{
    if (!name[0])
        return find_innermost(scope);
    const json_t *found =
        name[0][0] == '@' ? find_built_in(scope, name[0]) : find_outward(scope, name[0]);
    for (name++; found && *name; name++)
        found = find_within(found, *name);
    return found;
}

static FormatFlags flag_named(const char *word)
{
    static const char *const WORDS[] = {"or", "date", "capital", "time"};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        if (g_str_equal(word, WORDS[i]))
            return 1 << i;
    return 0;
}

/* Reads the hole that opens at `open` into `piece`. Returns what follows, or NULL if it is none. */
static const char *read_hole(const char *open, Sentence *piece)
{
    size_t length = strcspn(open + 1, "{}");
    if (!length || open[1 + length] != '}')
        return NULL;
    g_autofree char *inside = g_strndup(open + 1, length);
    g_auto(GStrv) words = g_strsplit(inside, ":", -1);
    for (char **word = words + 1; *word; word++) {
        if (!flag_named(*word))
            return NULL;
        piece->flags |= flag_named(*word);
    }
    piece->hole = name_parse(words[0], strlen(words[0]));
    return piece->hole ? open + length + 2 : NULL;
}

Sentence *sentence_parse(const char *text)
{
    GArray *pieces = g_array_new(false, false, sizeof(Sentence));
    for (const char *open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        Sentence piece = {.length = (size_t)(open - text)};
        const char *after = read_hole(open, &piece);
        if (after) {
            piece.text = g_strndup(text, piece.length);
            g_array_append_val(pieces, piece);
            text = after;
        }
    }
    Sentence end = {g_strdup(text), strlen(text)};
    g_array_append_val(pieces, end);
    return (Sentence *)g_array_free(pieces, false);
}

void sentence_free(Sentence *sentence)
{
    for (Sentence *piece = sentence; piece; piece = piece->hole ? piece + 1 : NULL)
        g_free(piece->text);
    for (Sentence *piece = sentence; piece && piece->hole; piece++)
        g_strfreev(piece->hole);
    g_free(sentence);
}

void text_add_escaped(GString *out, const char *text, size_t length)
{
    static const char *const ENTITIES[256] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (ENTITIES[byte])
            g_string_append(out, ENTITIES[byte]);
        else if (byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t')
            g_string_append(out, "\uFFFD");
        else
            g_string_append_c(out, text[i]);
    }
}

static void text_capitalise(GString *out, size_t at)
{
    char *first = out->str + at;
    gunichar letter = g_utf8_get_char_validated(first, -1);
    if (!g_unichar_islower(letter))
        return;
    if (letter < 0x80 && lexicon_has("double capital", (char[]){first[0], first[1], '\0'}))
        first[1] = g_ascii_toupper(first[1]);
    g_string_erase(out, (gssize)at, g_utf8_next_char(first) - first);
    g_string_insert_unichar(out, (gssize)at, g_unichar_totitle(letter));
}

static void say_text(const Formatter *formatter, const char *text, size_t length)
{
    if (formatter->escapes)
        text_add_escaped(formatter->out, text, length);
    else
        g_string_append_len(formatter->out, text, length);
}

static void say_string(const Formatter *formatter, const json_t *string)
{
    if (json_is_string(string))
        say_text(formatter, json_string_value(string), json_string_length(string));
}

/* With at most two decimals. */
static void say_real(const Formatter *formatter, double number)
{
    char digits[DBL_MAX_10_EXP + 8];
    g_ascii_formatd(digits, sizeof digits, "%.2f", ABS(number) < 0.005 ? 0 : number);
    char *point = strchr(digits, '.');
    size_t decimals = point[2] != '0' ? 2 : point[1] != '0';
    g_string_append_len(formatter->out, digits, (size_t)(point - digits));
    if (decimals) {
        g_string_append(formatter->out,
                        catalogue_word(formatter->locale->language, "general.decimal_mark"));
        g_string_append_len(formatter->out, point + 1, decimals);
    }
}

static void say_list(const Formatter *formatter, const Scope *scope, const json_t *list,
                     FormatFlags flags)
{
    const char *last_joint = flags & FORMAT_OR ? "general.or" : "general.and";
    size_t size = json_array_size(list);
    for (size_t i = 0; i < size; i++) {
        if (i > 0)
            g_string_append(formatter->out,
                            i + 1 < size ? ", "
                                         : catalogue_word(formatter->locale->language, last_joint));
        format_value(formatter, scope, json_array_get(list, i),
                     flags & (FORMAT_DATE | FORMAT_TIME));
    }
}

/* A hole may name a phrase, or a list of them, that it is itself part of. */
static bool is_being_said(const Scope *scope, const json_t *value)
{
    for (; scope; scope = scope->outer)
        if (scope->being_said && scope->value == value)
            return true;
    return false;
}

static void fill_hole(const Formatter *formatter, const Scope *scope, const Sentence *piece)
{
    const json_t *value = scope_find(scope, piece->hole);
    if (value && !is_being_said(scope, value)) {
        format_value(formatter, scope, value, piece->flags);
        return;
    }
    g_autofree char *name = g_strjoinv(".", piece->hole);
    g_string_append_printf(formatter->out, "{%s}", name);
}

static void say_phrase(const Formatter *formatter, const Scope *outer, const json_t *said,
                       const char *code)
{
    if (is_being_said(outer, said))
        return;
    Scope scope = {outer, said, .being_said = true};
    const Wording *wording = catalogue_wording(formatter->locale->language, code);
    if (!wording) {
        say_text(formatter, code, strlen(code));
        return;
    }
    const Sentence *piece = wording_form(
        wording, wording->form_count > 1 ? scope_find(&scope, (char *[]){"count", NULL}) : NULL);
    for (; piece->hole; piece++) {
        say_text(formatter, piece->text, piece->length);
        fill_hole(formatter, &scope, piece);
    }
    say_text(formatter, piece->text, piece->length);
}

static void say_moment(const Formatter *formatter, const json_t *value, FormatFlags flags)
{
    gint64 seconds = 0;
    if (format_read_time(value, &seconds))
        (flags & FORMAT_DATE ? dates_add_date : dates_add_time)(formatter->out, formatter->locale,
                                                                seconds);
}

static void say_object(const Formatter *formatter, const Scope *scope, const json_t *object,
                       FormatFlags flags)
{
    const char *code = field_text(object, "say");
    if (code) {
        say_phrase(formatter, scope, object, code);
        return;
    }
    const json_t *texts = json_object_get(object, "languages");
    const json_t *own = json_object_get(texts, language_code(formatter->locale->language));
    if (texts)
        say_string(formatter, own ? own : json_object_get(texts, language_code(LANGUAGE_EN)));
    else
        say_moment(formatter, object, flags);
}

void format_value(const Formatter *formatter, const Scope *scope, const json_t *value,
                  FormatFlags flags)
{
    size_t start = formatter->out->len;
    if (json_is_string(value))
        say_string(formatter, value);
    else if (json_is_integer(value) && flags & (FORMAT_DATE | FORMAT_TIME))
        say_moment(formatter, value, flags);
    else if (json_is_integer(value))
        digits_append(formatter->out, json_integer_value(value));
    else if (json_is_object(value))
        say_object(formatter, scope, value, flags);
    else if (json_is_array(value))
        say_list(formatter, scope, value, flags);
    else if (json_is_real(value))
        say_real(formatter, json_real_value(value));
    else if (json_is_boolean(value))
        g_string_append(formatter->out, json_is_true(value) ? "true" : "false");
    if (flags & FORMAT_CAPITAL)
        text_capitalise(formatter->out, start);
}

void format_markup(const Formatter *formatter, const Scope *scope, const Sentence *sentence)
{
    for (; sentence->hole; sentence++) {
        g_string_append_len(formatter->out, sentence->text, sentence->length);
        fill_hole(formatter, scope, sentence);
    }
    g_string_append_len(formatter->out, sentence->text, sentence->length);
}

bool format_read_time(const json_t *value, gint64 *seconds)
{
    const json_t *number = json_is_object(value) ? json_object_get(value, "time") : value;
    *seconds = json_integer_value(number);
    return json_is_integer(number);
}

char *words_say(const Locale *locale, const json_t *value)
{
    return words_say_within(locale, value, NULL);
}

char *words_say_within(const Locale *locale, const json_t *value, const json_t *context)
{
    Formatter formatter = {g_string_new(NULL), locale};
    format_value(&formatter, &(Scope){.value = context}, value, 0);
    return g_string_free(formatter.out, false);
}

char *words_for_error(const Locale *locale, const GError *error)
{
    const json_t *said = refusal_phrase(error);
    return said ? words_say(locale, said) : g_strdup(error->message);
}
