/* Things to tell a person, as codes and values. The words are in templates/words/.
 *
 * A phrase is a JSON object: "say" is its code, and its other members fill the sentence's holes.
 * A hole takes text, a number, another phrase, or a list of those. "count" picks the plural. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdbool.h>

#include "engine/language.h"

/* `holes` is a json_pack format for an object, or NULL:
 *     phrase("club.too_long", "{s:i}", "count", 500) */
json_t *phrase(const char *code, const char *holes, ...);
json_t *phrase_va(const char *code, const char *holes, va_list values);

/* A value that reads differently in each language, as a typed move does: one text a language. */
json_t *phrase_in_languages(const char *const *text);

/* A value that is shown as weekday, date, time and zone, in the reader's zone. */
json_t *phrase_time(gint64 seconds);

/* The null-safe way to read a JSON object: a missing member is NULL, 0 or false. */
static inline const char *field_text(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

static inline gint64 field_int(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

static inline bool field_flag(const json_t *object, const char *name)
{
    return json_is_true(json_object_get(object, name)) || field_int(object, name);
}

/* Runs its statement with `item` as each element of a JSON array. */
#define EACH_ITEM(item, array)                                                                     \
    for (json_t *item = NULL, *item##_once = json_null(); item##_once; item##_once = NULL)         \
        for (size_t item##_index = 0; ((item) = json_array_get(array, item##_index));              \
             item##_index++)
