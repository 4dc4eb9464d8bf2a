#include "daemon/query/plan.h"

#include "daemon/model/club_rules.h"
#include "daemon/model/other_game.h"
#include "daemon/query/game_json.h"
#include "engine/contest/clock.h"

static const char *const CLOCKS[] = {"bank=3d+12h", "bank=7d+1d", "bank=14d+2d", "move=1d",
                                     "move=3d",     "move=7d",    "none"};

static json_t *clock_in_words(const char *text)
{
    Clock clock = {0};
    return text && clock_parse(text, &clock, NULL) ? clock_phrase(&clock) : NULL;
}

static json_t *choice(const char *value, json_t *label, const char *chosen)
{
    return json_pack("{s:s, s:o, s:b}", "value", value, "label", label, "chosen",
                     g_strcmp0(value, chosen) == 0);
}

static json_t *clocks(Db *db, const GamePlan *plan)
{
    g_autofree char *usual = club_default_clock(db);
    const char *chosen = plan->clock ? plan->clock : usual;
    bool needed = plan_needs_clock(plan);
    json_t *list = json_pack("[o]", choice(usual, clock_in_words(usual), chosen));
    for (size_t i = 0; i < G_N_ELEMENTS(CLOCKS); i++)
        if (!g_str_equal(CLOCKS[i], usual) && !(needed && g_str_equal(CLOCKS[i], "none")))
            json_array_append_new(list, choice(CLOCKS[i], clock_in_words(CLOCKS[i]), chosen));
    return list;
}

/* The phrase "GAME.PART.NAME.DETAIL"; `detail` may be NULL. */
static json_t *label(const Setup *setup, const char *part, const char *name, const char *detail)
{
    g_autofree char *code = g_strjoin(".", setup->kind->name, part, name, detail, NULL);
    return phrase(code, NULL);
}

static json_t *option_field(const Setup *setup, const OptionSpec *spec)
{
    const char *value = setup_option(setup, spec->name);
    json_t *choices = json_array();
    g_auto(GStrv) names = g_strsplit(spec->choices ? spec->choices : "", "|", -1);
    for (char **name = names; *name; name++)
        json_array_append_new(choices,
                              choice(*name, label(setup, "option", spec->name, *name), value));
    return json_pack("{s:s, s:o, s:s?, s:o, s:o?, s:b}", "name", spec->name, "label",
                     label(setup, "option", spec->name, NULL), "value", value, "choices", choices,
                     "hint", spec->choices ? NULL : label(setup, "option", spec->name, "hint"),
                     "applies", setup_option_applies(setup, spec));
}

static json_t *option_fields(const Setup *setup)
{
    json_t *fields = json_array();
    for (const OptionSpec *spec = setup->kind->options; spec && spec->name; spec++)
        if (!spec->not_by_post)
            json_array_append_new(fields, option_field(setup, spec));
    return fields;
}

static bool is_preset(const Setup *setup, const Preset *preset)
{
    json_auto_t *options = options_parse(preset->options, NULL);
    json_auto_t *ours = setup_choices(setup);
    json_auto_t *theirs = setup_choices(&(Setup){setup->kind, .options = options});
    return json_equal(ours, theirs);
}

static void add_bias(json_t *shown, const Setup *setup)
{
    json_t *bias = setup->kind->describe_bias ? setup->kind->describe_bias(setup) : NULL;
    json_object_set_new(shown, "bias", bias ? bias : json_null());
}

static void add_presets(json_t *form, const Setup *setup)
{
    json_t *presets = json_array();
    const char *chosen = NULL;
    for (const Preset *preset = setup->kind->presets; preset && preset->name; preset++) {
        if (!chosen && is_preset(setup, preset))
            chosen = preset->name;
        json_t *item = choice(preset->name, label(setup, "preset", preset->name, NULL), chosen);
        json_object_set_new(item, "hint", label(setup, "preset", preset->name, "hint"));
        json_auto_t *options = options_parse(preset->options, NULL);
        add_bias(item, &(Setup){setup->kind, .options = options});
        json_array_append_new(presets, item);
    }
    json_object_update_new(
        form, json_pack("{s:o, s:s?, s:b}", "presets", presets, "preset", chosen, "more", !chosen));
}

static json_t *game_kinds(Db *db, const GamePlan *plan)
{
    json_t *games = json_array();
    g_autofree const GameKind **kinds = club_games(db);
    for (const GameKind **kind = kinds; *kind; kind++)
        if (game_has_referee(*kind) || plan_needs_clock(plan)) /* a ladder or a tournament */
            json_array_append_new(games, json_pack("{s:s, s:o}", "name", (*kind)->name, "title",
                                                   game_kind_title(*kind)));
    return games;
}

json_t *query_plan_choices(ReadTx *tx, const GamePlan *plan)
{
    const GameKind *kind = club_game_find(tx->db, plan->kind, NULL);
    const Setup setup = {kind, .options = (json_t *)plan->options};
    json_t *form =
        json_pack("{s:s, s:o, s:o, s:o, s:i, s:i, s:b}", "kind", kind->name, "games",
                  game_kinds(tx->db, plan), "options", option_fields(&setup), "clocks",
                  clocks(tx->db, plan), "least_seats", kind->min_seats, "most_seats",
                  kind->max_seats, "oldest_first", (kind->traits & GAME_OLDEST_FIRST) != 0);
    json_object_set_new(form, "no_referee", json_boolean(!game_has_referee(kind)));
    add_presets(form, &setup);
    add_bias(form, &setup);
    bool learning = kind->is_for_learning && kind->is_for_learning(&setup);
    json_object_set_new(form, "usually_a_match",
                        json_boolean(kind->traits & GAME_MATCH_ON_POINTS && !learning));
    return form;
}

/* Stored terms have been checked. Those that name no version take the newest. */
static int version_of(const GameKind *kind, const GameTerms *terms)
{
    const char *named = field_text(terms->options, RULES_OPTION);
    return named ? (int)g_ascii_strtoll(named, NULL, 10) : kind->rules_version;
}

json_t *with_terms(json_t *shown, const GameTerms *terms)
{
    json_t *options = json_deep_copy(terms->options);
    json_object_update_new(shown, json_pack("{s:s, s:o?, s:s}", "kind", terms->kind, "options",
                                            options, "clock", terms->clock));
    const GameKind *kind = game_kind_find(terms->kind, NULL);
    if (!kind) {
        json_object_update_new(shown,
                               json_pack("{s:o?, s:[], s:n, s:b}", "title", game_title(terms->kind),
                                         "choices", "clock_words", "no_referee", true));
        return shown;
    }
    const Setup setup = {kind, version_of(kind, terms), .options = terms->options};
    if (setup.rules_version == kind->rules_version)
        json_object_del(options, RULES_OPTION);
    json_t *choices = setup_choices(&setup);
    json_auto_t *older = setup_older_rules(&setup);
    if (older)
        json_array_append_new(
            choices,
            json_pack("{s:o, s:o}", "label", phrase("plan.rules", NULL), "value",
                      phrase("plan.rules.older", "{s:i}", "version", setup.rules_version)));
    json_object_update_new(shown,
                           json_pack("{s:o, s:o, s:o?}", "title", game_kind_title(kind), "choices",
                                     choices, "clock_words", clock_in_words(terms->clock)));
    return shown;
}

json_t *query_plan_terms(ReadTx *tx, const GamePlan *plan)
{
    g_auto(GameTerms) terms = plan_terms(tx->db, plan);
    return with_terms(json_object(), &terms);
}
