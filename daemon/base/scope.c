#include "daemon/base/scope.h"

Name name_parse(const char *text, size_t length)
{
    g_autofree char *whole = g_strndup(text, length);
    if (g_str_equal(whole, "."))
        return g_new0(char *, 1);
    if (!length || whole[0] == '.' || whole[length - 1] == '.' || strstr(whole, ".."))
        return NULL;
    for (size_t i = whole[0] == '@'; i < length; i++)
        if (!g_ascii_isalnum(whole[i]) && whole[i] != '_' && whole[i] != '-' && whole[i] != '.')
            return NULL;
    return g_strsplit(whole, ".", -1);
}

static const json_t *find_place(const Scope *scope, const char *name)
{
    while (scope && !scope->number)
        scope = scope->outer;
    if (!scope)
        return NULL;
    if (g_str_equal(name, "@first"))
        return json_boolean(json_integer_value(scope->number) == 1);
    if (g_str_equal(name, "@last"))
        return json_boolean(scope->last);
    return g_str_equal(name, "@number") ? scope->number : NULL;
}

static const json_t *find_innermost(const Scope *scope)
{
    while (scope && scope->alias)
        scope = scope->outer;
    return scope ? scope->value : NULL;
}

static const json_t *find_outward(const Scope *scope, const char *name)
{
    for (; scope; scope = scope->outer) {
        if (scope->alias && g_str_equal(scope->alias, name))
            return scope->value;
        const json_t *found = scope->alias ? NULL : json_object_get(scope->value, name);
        if (found)
            return found;
    }
    return NULL;
}

static const json_t *find_within(const json_t *value, const char *part)
{
    if (json_is_array(value) && g_ascii_isdigit(part[0]))
        return json_array_get(value, g_ascii_strtoull(part, NULL, 10));
    return json_object_get(value, part);
}

const json_t *scope_find(const Scope *scope, Name name)
{
    if (!name[0])
        return find_innermost(scope);
    const json_t *found =
        name[0][0] == '@' ? find_place(scope, name[0]) : find_outward(scope, name[0]);
    for (name++; found && *name; name++)
        found = find_within(found, *name);
    return found;
}
