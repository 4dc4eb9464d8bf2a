#include "daemon/model/material.h"

#include "daemon/base/embedded.h"

const GameKind *material_kind(const char *name, GError **error)
{
    const GameKind *kind = game_kind_find(name, NULL);
    if (!kind)
        refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
    return kind;
}

char *material_path(const GameKind *kind, const char *file)
{
    return g_strjoin("/", "games", kind->name, file, NULL);
}

json_t *material_data(const GameKind *kind, const char *file)
{
    g_autofree char *path = material_path(kind, file);
    g_autoptr(GBytes) bytes = embedded_file(path);
    if (!bytes)
        return NULL;
    json_error_t problem;
    json_t *data = json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                              JSON_REJECT_DUPLICATES, &problem);
    if (!data)
        g_critical("%s:%d: %s", path, problem.line, problem.text);
    return data;
}

bool material_setup(Setup *setup, const GameKind *kind, const json_t *options, GError **error)
{
    g_autofree char *seed = g_strnfill(SEED_DIGITS, '0');
    return setup_check(setup, kind, options, kind->min_seats, seed, error);
}

Play *material_start(const GameKind *kind, const char *options, GError **error)
{
    json_auto_t *given = options_parse(options ? options : "", error);
    g_auto(Setup) setup = {0};
    return given && material_setup(&setup, kind, given, error) ? play_new(&setup, error) : NULL;
}
