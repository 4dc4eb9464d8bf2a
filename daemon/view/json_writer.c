#include "daemon/view/json_writer.h"

#include "engine/json_text.h"

static void write_escape(GString *out, unsigned char letter)
{
    static const char SHORT[] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                 ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
    if (SHORT[letter])
        text_add_part(out, (char[]){'\\', SHORT[letter]}, 2);
    else
        g_string_append_printf(out, "\\u%04X", letter);
}

static void write_string(GString *out, const char *text, size_t length)
{
    text_add(out, "\"");
    size_t written = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char letter = (unsigned char)text[i];
        if (letter >= ' ' && letter != '"' && letter != '\\')
            continue;
        text_add_part(out, text + written, i - written);
        write_escape(out, letter);
        written = i + 1;
    }
    text_add_part(out, text + written, length - written);
    text_add(out, "\"");
}

static void write_array(GString *out, const json_t *array)
{
    text_add(out, "[");
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (i)
            text_add(out, ", ");
        json_write(out, json_array_get(array, i));
    }
    text_add(out, "]");
}

static void write_object(GString *out, json_t *object)
{
    text_add(out, "{");
    void *first = json_object_iter(object);
    for (void *each = first; each; each = json_object_iter_next(object, each)) {
        if (each != first)
            text_add(out, ", ");
        write_string(out, json_object_iter_key(each), json_object_iter_key_len(each));
        text_add(out, ": ");
        json_write(out, json_object_iter_value(each));
    }
    text_add(out, "}");
}

void json_write(GString *out, const json_t *value)
{
    if (json_is_string(value)) {
        write_string(out, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        text_add_integer(out, json_integer_value(value));
    } else if (json_is_array(value)) {
        write_array(out, value);
    } else if (json_is_object(value)) {
        write_object(out, (json_t *)value);
    } else if (json_is_real(value)) {
        g_autofree char *digits = json_text(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
        text_add(out, digits);
    } else {
        text_add(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
    }
}
