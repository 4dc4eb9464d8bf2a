#include "daemon/base/formatter.h"

#include "daemon/base/catalogue.h"
#include "daemon/base/dates.h"
#include "daemon/base/escape.h"

static void say_text(const Formatter *formatter, const char *text, size_t length)
{
    if (formatter->escapes)
        text_add_escaped(formatter->out, text, length);
    else
        text_add_part(formatter->out, text, length);
}

static inline void say_piece(const Formatter *formatter, const Sentence *piece)
{
    if (!piece->plain)
        say_text(formatter, piece->text, piece->length);
    else if (piece->length)
        text_add_part(formatter->out, piece->text, piece->length);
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
    text_add_part(formatter->out, digits, (size_t)(point - digits));
    if (decimals) {
        text_add(formatter->out,
                 catalogue_word(formatter->locale->language, "general.decimal_mark"));
        text_add_part(formatter->out, point + 1, decimals);
    }
}

static void say_list(const Formatter *formatter, const Scope *scope, const json_t *list,
                     FormatFlags flags)
{
    const char *last_joint = flags & MANNER_OR ? "general.or" : "general.and";
    size_t size = json_array_size(list);
    for (size_t i = 0; i < size; i++) {
        if (i > 0)
            text_add(formatter->out,
                     i + 1 < size ? ", " : catalogue_word(formatter->locale->language, last_joint));
        format_value(formatter, scope, json_array_get(list, i),
                     flags & (MANNER_DATE | MANNER_TIME));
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
    const Sentence *piece = wording->one;
    if (wording->many != piece && format_is_plural(scope_find(&scope, (char *[]){"count", NULL})))
        piece = wording->many;
    for (; piece->hole; piece++) {
        say_piece(formatter, piece);
        fill_hole(formatter, &scope, piece);
    }
    say_piece(formatter, piece);
}

static void say_moment(const Formatter *formatter, const json_t *value, FormatFlags flags)
{
    gint64 seconds = 0;
    if (format_read_time(value, &seconds))
        (flags & MANNER_DATE ? dates_add_date : dates_add_time)(formatter->out, formatter->locale,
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
    else if (json_is_integer(value) && flags & (MANNER_DATE | MANNER_TIME))
        say_moment(formatter, value, flags);
    else if (json_is_integer(value))
        text_add_integer(formatter->out, json_integer_value(value));
    else if (json_is_object(value))
        say_object(formatter, scope, value, flags);
    else if (json_is_array(value))
        say_list(formatter, scope, value, flags);
    else if (json_is_real(value))
        say_real(formatter, json_real_value(value));
    else if (json_is_boolean(value))
        text_add(formatter->out, json_is_true(value) ? "true" : "false");
    if (flags & MANNER_CAPITAL)
        text_capitalise(formatter->out, start);
}

static void fill_brief_hole(const Formatter *formatter, const Brief *brief, const Sentence *piece)
{
    size_t start = formatter->out->len;
    const char *name = piece->hole[0];
    const Sentence *thing = NULL;
    if (strcmp(name, brief->hole) != 0) {
        if (strcmp(name, "count") == 0)
            text_add_integer(formatter->out, brief->count);
        else
            say_text(formatter, brief->square, strlen(brief->square));
    } else if ((thing =
                    catalogue_find_constant(formatter->locale->language, brief->thing, false))) {
        say_piece(formatter, thing);
    } else {
        say_text(formatter, brief->thing, strlen(brief->thing));
    }
    if (piece->flags & MANNER_CAPITAL)
        text_capitalise(formatter->out, start);
}

void format_brief(const Formatter *formatter, const Brief *brief)
{
    const Sentence *piece =
        catalogue_find_constant(formatter->locale->language, brief->code, brief->count != 1);
    if (!piece) {
        say_text(formatter, brief->code, strlen(brief->code));
        return;
    }
    for (; piece->hole; piece++) {
        say_piece(formatter, piece);
        fill_brief_hole(formatter, brief, piece);
    }
    say_piece(formatter, piece);
}

void format_markup(const Formatter *formatter, const Scope *scope, const Sentence *sentence)
{
    for (; sentence->hole; sentence++) {
        text_add_part(formatter->out, sentence->text, sentence->length);
        fill_hole(formatter, scope, sentence);
    }
    text_add_part(formatter->out, sentence->text, sentence->length);
}

bool format_is_plural(const json_t *count)
{
    return json_is_array(count) ? json_array_size(count) != 1 : json_number_value(count) != 1;
}

bool format_read_time(const json_t *value, gint64 *seconds)
{
    const json_t *number = json_is_object(value) ? json_object_get(value, "time") : value;
    *seconds = json_integer_value(number);
    return json_is_integer(number);
}
