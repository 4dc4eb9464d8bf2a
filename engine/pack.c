#include "engine/pack.h"

#include <stdbool.h>

static bool is_pointer(char type)
{
    return type == 's' || type == 'o' || type == 'O';
}

/* Such as "{s:i, s:o?}". */
static bool is_flat(const char *format)
{
    if (*format++ != '{')
        return false;
    for (;; format += 2) {
        if (format[0] != 's' || format[1] != ':')
            return false;
        char type = format[2];
        if (!is_pointer(type) && type != 'i' && type != 'I' && type != 'b')
            return false;
        format += 3 + (format[3] == '?' && is_pointer(type));
        if (format[0] != ',' || format[1] != ' ')
            return format[0] == '}' && !format[1];
    }
}

/* NULL for text that is not UTF-8, and for a NULL that is not optional. */
static json_t *take_value(char type, bool optional, va_list *values)
{
    if (type == 'i')
        return json_integer(va_arg(*values, int));
    if (type == 'I')
        return json_integer(va_arg(*values, json_int_t));
    if (type == 'b')
        return json_boolean(va_arg(*values, int));
    void *given = va_arg(*values, void *);
    if (!given)
        return optional ? json_null() : NULL;
    return type == 's' ? json_string(given) : type == 'O' ? json_incref(given) : given;
}

/* After a failure it still takes over the other values, as jansson does. */
static json_t *pack_flat(const char *format, va_list *values)
{
    json_t *object = json_object();
    bool failed = false;
    for (; *format; format++) {
        if (*format != ':')
            continue;
        const char *key = va_arg(*values, const char *);
        json_t *value = take_value(format[1], format[2] == '?', values);
        failed |= json_object_set_new_nocheck(object, key, value) != 0;
    }
    if (!failed)
        return object;
    json_decref(object);
    return NULL;
}

json_t *pack_va(const char *format, va_list values)
{
    if (!is_flat(format))
        return json_vpack_ex(NULL, 0, format, values);
    va_list own;
    va_copy(own, values);
    json_t *made = pack_flat(format, &own);
    va_end(own);
    return made;
}

json_t *pack(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_t *made = pack_va(format, values);
    va_end(values);
    return made;
}
