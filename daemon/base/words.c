#include "daemon/base/words.h"

#include "daemon/base/formatter.h"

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
