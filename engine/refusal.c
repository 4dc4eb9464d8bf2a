#include "engine/refusal.h"

typedef struct {
    json_t *phrase;
} RefusalPrivate;

static void refusal_private_init(RefusalPrivate *details)
{
    details->phrase = NULL;
}

static void refusal_private_copy(const RefusalPrivate *from, RefusalPrivate *to)
{
    to->phrase = json_deep_copy(from->phrase);
}

static void refusal_private_clear(RefusalPrivate *details)
{
    json_decref(details->phrase);
}

G_DEFINE_EXTENDED_ERROR(Refusal, refusal)

bool refuse(GError **error, RefusalKind kind, const char *code, const char *holes, ...)
{
    va_list values;
    va_start(values, holes);
    json_t *said = phrase_va(code, holes, values); /* even unwanted, to free what "o" hands over */
    va_end(values);

    if (!error) {
        json_decref(said);
        return false;
    }
    g_set_error_literal(error, REFUSAL, (int)kind, code);
    refusal_get_private(*error)->phrase = said;
    return false;
}

json_t *refusal_phrase(const GError *error)
{
    return error && error->domain == REFUSAL ? refusal_get_private(error)->phrase : NULL;
}

bool refusal_is(const GError *error, const char *code)
{
    return error && error->domain == REFUSAL && g_str_equal(error->message, code);
}
