#include "engine/options.h"

#include <string.h>

#include "engine/game.h"
#include "engine/sha256.h"

static const OptionSpec *find_spec(const GameKind *kind, const char *name)
{
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++)
        if (g_str_equal(spec->name, name))
            return spec;
    return NULL;
}

/* The position of `value` in "a|b|c", or -1. */
static int find_choice(const char *choices, const char *value)
{
    for (int position = 0;; position++) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(value) && strncmp(choices, value, length) == 0)
            return position;
        if (!choices[length])
            return -1;
        choices += length + 1;
    }
}

static bool refuse_unknown(const GameKind *kind, const char *name, GError **error)
{
    json_t *names = json_pack("[s, s, s]", "players", "seed", RULES_OPTION);
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++)
        json_array_append_new(names, json_string(spec->name));
    return refuse(error, REFUSED_BY_RULES, "options.unknown", "{s:s, s:o}", "name", name, "choices",
                  names);
}

static bool refuse_choice(const OptionSpec *spec, const char *value, GError **error)
{
    g_auto(GStrv) choices = g_strsplit(spec->choices, "|", -1);
    g_autofree char *listed = g_strjoinv(", ", choices);
    return refuse(error, REFUSED_BY_RULES, "options.bad_choice", "{s:s, s:s, s:s}", "name",
                  spec->name, "value", value, "choices", listed);
}

static bool take_seed(Setup *setup, const char *seed, GError **error)
{
    if (strlen(seed) != SEED_DIGITS || strspn(seed, "0123456789abcdef") != SEED_DIGITS)
        return refuse(error, REFUSED_BY_RULES, "options.bad_seed", NULL);
    g_strlcpy(setup->seed, seed, sizeof setup->seed);
    return true;
}

static bool take_rules(Setup *setup, const char *version, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(version, 10, 1, setup->kind->rules_version, &number, NULL))
        return refuse(error, REFUSED_BY_RULES, "options.bad_rules", "{s:s, s:i}", "value", version,
                      "newest", setup->kind->rules_version);
    setup->rules_version = (int)number;
    return true;
}

static bool take_option(Setup *setup, const char *name, const char *value, GError **error)
{
    if (!value)
        return refuse(error, REFUSED_UNREADABLE, "options.not_text", "{s:s}", "name", name);
    if (g_str_equal(name, "seed"))
        return take_seed(setup, value, error);
    if (g_str_equal(name, RULES_OPTION))
        return take_rules(setup, value, error);
    if (g_str_equal(name, "players")) {
        setup->seats = strlen(value) == 1 ? g_ascii_digit_value(*value) : 0;
        return true;
    }
    const OptionSpec *spec = find_spec(setup->kind, name);
    if (!spec)
        return refuse_unknown(setup->kind, name, error);
    if (spec->choices && find_choice(spec->choices, value) < 0)
        return refuse_choice(spec, value, error);
    json_object_set_new(setup->options, name, json_string(value));
    return true;
}

bool setup_check(Setup *setup, const GameKind *kind, const json_t *options, int seats,
                 const char *seed, GError **error)
{
    *setup = (Setup){kind, kind->rules_version, seats, .options = json_object()};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)options, name, value)
        if (!take_option(setup, name, json_string_value(value), error))
            return false;

    if (setup->seats >= kind->min_seats && setup->seats <= kind->max_seats)
        return *setup->seed || take_seed(setup, seed, error);
    return refuse(error, REFUSED_BY_RULES,
                  kind->min_seats == kind->max_seats ? "options.seats" : "options.seats_between",
                  "{s:o, s:i, s:i}", "game", game_kind_title(kind), "least", kind->min_seats,
                  "most", kind->max_seats);
}

void setup_clear(Setup *setup)
{
    json_decref(g_steal_pointer(&setup->options));
}

const char *setup_option(const Setup *setup, const char *name)
{
    const char *given = field_text(setup->options, name);
    return given ? given : find_spec(setup->kind, name)->fallback;
}

int setup_choice(const Setup *setup, const char *name)
{
    return find_choice(find_spec(setup->kind, name)->choices, setup_option(setup, name));
}

static bool condition_holds(const Setup *setup, const OptionCondition *condition)
{
    const OptionSpec *other = find_spec(setup->kind, condition->option);
    const char *value =
        setup_option_applies(setup, other) ? setup_option(setup, other->name) : other->fallback;
    return (find_choice(condition->values, value ? value : "") >= 0) != condition->unless;
}

bool setup_option_applies(const Setup *setup, const OptionSpec *spec)
{
    bool met = false;
    for (size_t i = 0; i < G_N_ELEMENTS(spec->applies) && spec->applies[i].option; i++) {
        met = met || condition_holds(setup, &spec->applies[i]);
        if (spec->applies[i].or_next)
            continue;
        if (!met)
            return false;
        met = false;
    }
    return true;
}

json_t *options_that_apply(const GameKind *kind, const json_t *options)
{
    const Setup setup = {kind, .options = (json_t *)options};
    json_t *kept = options ? json_deep_copy(options) : json_object();
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++)
        if (!setup_option_applies(&setup, spec))
            json_object_del(kept, spec->name);
    return kept;
}

json_t *options_parse(const char *text, GError **error)
{
    json_auto_t *options = json_object();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = g_strsplit_set(valid, " \t", -1);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        char *equals = strchr(*word, '=');
        if (!equals) {
            refuse(error, REFUSED_UNREADABLE, "options.no_value", "{s:s}", "name", *word);
            return NULL;
        }
        *equals = '\0';
        json_object_set_new(options, *word, json_string(equals + 1));
    }
    return json_incref(options);
}

json_t *options_parse_for_programs(const char *text, GError **error)
{
    g_autofree char *with_default = g_strconcat(RULES_OPTION "=1 ", text, NULL);
    return options_parse(with_default, error);
}

char *seed_hash(const char *seed)
{
    return sha256_hex(seed, strlen(seed));
}
