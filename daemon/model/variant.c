#include "daemon/model/variant.h"

#include "daemon/model/other_game.h"

static const OptionSpec *spec_of(const GameKind *kind)
{
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++)
        if (g_str_equal(spec->name, VARIANT_OPTION))
            return spec;
    return NULL;
}

const char *variant_of(const GameKind *kind, const json_t *options)
{
    const Setup setup = {kind, .options = (json_t *)options};
    return spec_of(kind) ? setup_option(&setup, VARIANT_OPTION) : NULL;
}

static bool set_up(Setup *setup, const GameKind *kind, const char *variant, GError **error)
{
    g_autofree char *any_seed = g_strnfill(SEED_DIGITS, '0');
    json_auto_t *options = json_pack("{s:s*}", VARIANT_OPTION, variant);
    return setup_check(setup, kind, options, kind->min_seats, any_seed, error);
}

bool variant_check(const GameKind *kind, const char *variant, GError **error)
{
    if (variant && !spec_of(kind))
        return refuse(error, REFUSED_BY_RULES, "result.no_variants", "{s:o}", "title",
                      game_kind_title(kind));
    g_auto(Setup) setup = {0};
    return !game_has_referee(kind) || set_up(&setup, kind, variant, error);
}

bool variant_is_for_learning(const GameKind *kind, const char *variant)
{
    g_auto(Setup) setup = {0};
    return kind->is_for_learning && set_up(&setup, kind, variant, NULL) &&
           kind->is_for_learning(&setup);
}

const char *variant_for_learning(const GameKind *kind)
{
    const OptionSpec *spec = spec_of(kind);
    g_auto(GStrv) variants = g_strsplit(spec && spec->choices ? spec->choices : "", "|", -1);
    for (char **variant = variants; *variant; variant++)
        if (variant_is_for_learning(kind, *variant))
            return g_intern_string(*variant);
    return NULL;
}

json_t *variant_label(const GameKind *kind, const char *variant)
{
    g_autofree char *code = g_strjoin(".", kind->name, "option", VARIANT_OPTION, variant, NULL);
    return phrase(code, NULL);
}
