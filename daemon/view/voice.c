#include "daemon/view/voice.h"

#include "daemon/view/catalogue.h"
#include "daemon/view/dates.h"
#include "daemon/view/text.h"

static void say_text(const Voice *voice, const char *text, size_t length)
{
    if (voice->escapes)
        text_add_escaped(voice->out, text, length);
    else
        text_add_part(voice->out, text, length);
}

static inline void say_piece(const Voice *voice, const Sentence *piece)
{
    if (!piece->plain)
        say_text(voice, piece->text, piece->length);
    else if (piece->length)
        text_add_part(voice->out, piece->text, piece->length);
}

static void say_string(const Voice *voice, const json_t *string)
{
    if (json_is_string(string))
        say_text(voice, json_string_value(string), json_string_length(string));
}

/* With at most two decimals. */
static void say_real(const Voice *voice, double number)
{
    char digits[DBL_MAX_10_EXP + 8];
    g_ascii_formatd(digits, sizeof digits, "%.2f", ABS(number) < 0.005 ? 0 : number);
    char *point = strchr(digits, '.');
    size_t decimals = point[2] != '0' ? 2 : point[1] != '0';
    text_add_part(voice->out, digits, (size_t)(point - digits));
    if (decimals) {
        text_add(voice->out, catalogue_word(voice->locale->language, "general.decimal_mark"));
        text_add_part(voice->out, point + 1, decimals);
    }
}

static void say_list(const Voice *voice, const Scope *scope, const json_t *list, Manner manner)
{
    const char *last_joint = manner & MANNER_OR ? "general.or" : "general.and";
    size_t size = json_array_size(list);
    for (size_t i = 0; i < size; i++) {
        if (i > 0)
            text_add(voice->out,
                     i + 1 < size ? ", " : catalogue_word(voice->locale->language, last_joint));
        voice_say(voice, scope, json_array_get(list, i), manner & (MANNER_DATE | MANNER_TIME));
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

static void fill_hole(const Voice *voice, const Scope *scope, const Sentence *piece)
{
    const json_t *value = scope_find(scope, piece->hole);
    if (value && !is_being_said(scope, value)) {
        voice_say(voice, scope, value, piece->manner);
        return;
    }
    g_autofree char *name = g_strjoinv(".", piece->hole);
    g_string_append_printf(voice->out, "{%s}", name);
}

static void say_phrase(const Voice *voice, const Scope *outer, const json_t *said, const char *code)
{
    if (is_being_said(outer, said))
        return;
    Scope scope = {outer, said, .being_said = true};
    const Wording *wording = catalogue_wording(voice->locale->language, code);
    if (!wording) {
        say_text(voice, code, strlen(code));
        return;
    }
    const Sentence *piece = wording->one;
    if (wording->many != piece && voice_is_plural(scope_find(&scope, (char *[]){"count", NULL})))
        piece = wording->many;
    for (; piece->hole; piece++) {
        say_piece(voice, piece);
        fill_hole(voice, &scope, piece);
    }
    say_piece(voice, piece);
}

static void say_moment(const Voice *voice, const json_t *value, Manner manner)
{
    gint64 seconds = 0;
    if (voice_read_time(value, &seconds))
        (manner & MANNER_DATE ? dates_add_date : dates_add_time)(voice->out, voice->locale,
                                                                 seconds);
}

static void say_object(const Voice *voice, const Scope *scope, const json_t *object, Manner manner)
{
    const char *code = field_text(object, "say");
    if (code) {
        say_phrase(voice, scope, object, code);
        return;
    }
    const json_t *texts = json_object_get(object, "languages");
    const json_t *own = json_object_get(texts, language_code(voice->locale->language));
    if (texts)
        say_string(voice, own ? own : json_object_get(texts, language_code(LANGUAGE_EN)));
    else
        say_moment(voice, object, manner);
}

void voice_say(const Voice *voice, const Scope *scope, const json_t *value, Manner manner)
{
    size_t start = voice->out->len;
    if (json_is_string(value))
        say_string(voice, value);
    else if (json_is_integer(value) && manner & (MANNER_DATE | MANNER_TIME))
        say_moment(voice, value, manner);
    else if (json_is_integer(value))
        text_add_integer(voice->out, json_integer_value(value));
    else if (json_is_object(value))
        say_object(voice, scope, value, manner);
    else if (json_is_array(value))
        say_list(voice, scope, value, manner);
    else if (json_is_real(value))
        say_real(voice, json_real_value(value));
    else if (json_is_boolean(value))
        text_add(voice->out, json_is_true(value) ? "true" : "false");
    if (manner & MANNER_CAPITAL)
        text_capitalise(voice->out, start);
}

static void fill_brief_hole(const Voice *voice, const Brief *brief, const Sentence *piece)
{
    size_t start = voice->out->len;
    const char *name = piece->hole[0];
    const Sentence *thing = NULL;
    if (strcmp(name, brief->hole) != 0) {
        if (strcmp(name, "count") == 0)
            text_add_integer(voice->out, brief->count);
        else
            say_text(voice, brief->square, strlen(brief->square));
    } else if ((thing = catalogue_find_constant(voice->locale->language, brief->thing, false))) {
        say_piece(voice, thing);
    } else {
        say_text(voice, brief->thing, strlen(brief->thing));
    }
    if (piece->manner & MANNER_CAPITAL)
        text_capitalise(voice->out, start);
}

void voice_say_brief(const Voice *voice, const Brief *brief)
{
    const Sentence *piece =
        catalogue_find_constant(voice->locale->language, brief->code, brief->count != 1);
    if (!piece) {
        say_text(voice, brief->code, strlen(brief->code));
        return;
    }
    for (; piece->hole; piece++) {
        say_piece(voice, piece);
        fill_brief_hole(voice, brief, piece);
    }
    say_piece(voice, piece);
}

void voice_say_markup(const Voice *voice, const Scope *scope, const Sentence *sentence)
{
    for (; sentence->hole; sentence++) {
        text_add_part(voice->out, sentence->text, sentence->length);
        fill_hole(voice, scope, sentence);
    }
    text_add_part(voice->out, sentence->text, sentence->length);
}

bool voice_is_plural(const json_t *count)
{
    return json_is_array(count) ? json_array_size(count) != 1 : json_number_value(count) != 1;
}

bool voice_read_time(const json_t *value, gint64 *seconds)
{
    const json_t *number = json_is_object(value) ? json_object_get(value, "time") : value;
    *seconds = json_integer_value(number);
    return json_is_integer(number);
}
