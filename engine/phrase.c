#include "engine/phrase.h"

const char *language_code(Language language)
{
    return LANGUAGE_FOLDERS[language].code;
}

bool language_find(const char *code, Language *language)
{
    for (Language each = 0; code && each < LANGUAGES; each++) {
        if (g_ascii_strcasecmp(code, language_code(each)) == 0) {
            *language = each;
            return true;
        }
    }
    return false;
}

json_t *phrase_va(const char *code, const char *holes, va_list values)
{
    json_t *made = holes ? json_vpack_ex(NULL, 0, holes, values) : NULL;
    if (!made) /* also when a value is not UTF-8: the sentence is still worth telling */
        made = json_object();
    json_object_set_new_nocheck(made, "say", json_string_nocheck(code));
    return made;
}

json_t *phrase(const char *code, const char *holes, ...)
{
    va_list values;
    va_start(values, holes);
    json_t *made = phrase_va(code, holes, values);
    va_end(values);
    return made;
}

json_t *phrase_in_languages(const char *const *text)
{
    json_t *texts = json_object();
    for (Language each = 0; each < LANGUAGES; each++)
        json_object_set_new(texts, language_code(each), json_string(text[each]));
    return json_pack("{s:o}", "languages", texts);
}

json_t *phrase_time(gint64 seconds)
{
    return json_pack("{s:I}", "time", (json_int_t)seconds);
}
