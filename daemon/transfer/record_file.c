#include "daemon/transfer/record_file.h"

#include "daemon/base/decode.h"
#include "daemon/base/input.h"

static void append_json(GString *out, const json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
    g_string_append(out, text);
}

static void append_value(GString *out, const json_t *value)
{
    if (!json_is_object(json_array_get(value, 0))) {
        append_json(out, value);
        return;
    }
    const char *before = "[\n    ";
    EACH_ITEM(item, value) {
        append_json(g_string_append(out, before), item);
        before = ",\n    ";
    }
    g_string_append(out, "\n  ]");
}

GBytes *record_file_write(const json_t *record)
{
    GString *out = g_string_new(NULL);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)record, name, value) {
        g_string_append_printf(out, "%s\n  \"%s\": ", out->len ? "," : "{", name);
        append_value(out, value);
    }
    return g_string_free_to_bytes(g_string_append(out, "\n}\n"));
}

/* The refusal quotes the file, and is printed on a terminal. */
static void tidy_quotes(json_t *phrase)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(phrase, name, value) {
        g_autofree char *line = input_line(json_string_value(value));
        json_string_set(value, line);
        tidy_quotes(value);
    }
}

Record *record_file_read(GBytes *file, GError **error)
{
    g_autofree char *text =
        g_bytes_get_size(file) <= RECORD_MOST_BYTES ? text_decode_file(file) : NULL;
    Record *record = text ? record_verify(text, error) : NULL;
    if (!text)
        refuse(error, REFUSED_UNREADABLE, "record.too_large", "{s:i}", "megabytes",
               RECORD_MOST_BYTES / 1024 / 1024);
    if (!record && error)
        tidy_quotes(refusal_phrase(*error));
    return record;
}
