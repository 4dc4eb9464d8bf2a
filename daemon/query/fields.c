#include "daemon/query/fields.h"

void fields_copy(json_t *to, const json_t *from, ...)
{
    va_list names;
    va_start(names, from);
    for (const char *name; (name = va_arg(names, const char *));) {
        json_t *value = json_object_get(from, name);
        json_object_set(to, name, value ? value : json_null());
    }
    va_end(names);
}

json_t *summaries_of(json_t *list, json_t *(*summarise)(const json_t *))
{
    json_t *summaries = json_array();
    EACH_ITEM(item, list)
        json_array_append_new(summaries, summarise(item));
    json_decref(list);
    return summaries;
}
