#include "engine/kwantum/setup.h"

#include "engine/kwantum/field.h"
#include "engine/kwantum/names.h"
#include "engine/kwantum/text.h"

const OptionSpec KWANTUM_OPTIONS[] = {
    {"variant", "unitfield|spinfield|spinunitfield|unit|spinunit|domino", "unitfield"},
    {"field", "open|closed|escape", "open", {{"variant", "domino", .unless = true}}},
    {"start",
     "laydown|straight|fixed",
     "laydown",
     {{"variant", "domino", .unless = true}, {"position", ""}}},
    /* On an open field it still picks the fixed arrangement. */
    {"frame",
     "3x4|2x6",
     "3x4",
     {{"variant", "domino|unit|spinunit", .unless = true},
      {"field", "closed|escape", .or_next = true},
      {"start", "fixed"}}},
    {"mirror", "axis|line", "axis", {{"variant", "domino", .unless = true}}},
    {"quiet", NULL, "40", {{"variant", "domino", .unless = true}}},
    {"set", NULL, "26/31/42/53/64/15"},
    {"position", NULL, NULL, {{"variant", "domino", .unless = true}}},
    {"turn", "1|2", "1", {{"variant", "domino", .unless = true}, {"position", "", .unless = true}}},
    {0},
};

const Preset KWANTUM_PRESETS[] = {
    {"domino", "variant=domino"},
    {"fixed", "variant=unitfield field=open start=fixed"},
    {"competition", "variant=unitfield field=open start=laydown"},
    {"twofields", "variant=unit field=closed start=laydown"},
    {0},
};

typedef struct {
    uint8_t short_side, long_side;
    const char *arrangement;
} Frame;

/* The choices of frame=, and then the frame of each of two fields. */
static const Frame FRAMES[] = {
    {3, 4,
     "Y1@1,2:W:w/Y2@3,0:W:w/Y3@0,2:W:w/Y4@2,2:W:w/Y5@3,1:N:w/Y6@2,1:E:w/"
     "P1@0,0:S:b/P2@0,1:S:b/P3@1,1:N:b/P4@1,0:W:b/P5@3,2:N:b/P6@2,0:N:b"},
    {2, 6,
     "Y1@1,0:E:w/Y2@3,0:E:w/Y3@5,1:S:w/Y4@2,0:S:w/Y5@0,0:N:w/Y6@5,0:S:w/"
     "P1@4,0:S:b/P2@4,1:S:b/P3@3,1:W:b/P4@1,1:S:b/P5@0,1:W:b/P6@2,1:W:b"},
    {2, 3,
     "Y1@1,0:S:w/Y2@0,0:S:w/Y3@1,1:W:w/Y4@0,1:W:w/Y5@2,0:N:w/Y6@2,1:W:w/"
     "P1@1,0:S:b/P2@2,0:S:b/P3@1,1:E:b/P4@2,1:E:b/P5@0,0:N:b/P6@0,1:E:b"},
};

static const Frame *frame_of(const Setup *setup, const Rules *rules)
{
    return &FRAMES[has_two_fields(rules) ? 2 : setup_choice(setup, "frame")];
}

bool kwantum_is_domino(const Setup *setup)
{
    return setup_choice(setup, "variant") == VARIANT_DOMINO;
}

json_t *kwantum_describe_older_rules(const Setup *setup)
{
    if (setup->rules_version > 1 || kwantum_is_domino(setup))
        return json_array();
    return json_pack("[o, o]", phrase("kwantum.rules1.finishing", NULL),
                     phrase("kwantum.rules1.opposition", NULL));
}

json_t *kwantum_describe_bias(const Setup *setup)
{
    const Rules rules = {.variant = setup_choice(setup, "variant")};
    bool biased = !kwantum_is_domino(setup) && !setup_option(setup, "position") &&
                  setup_choice(setup, "start") == START_FIXED && frame_of(setup, &rules) == FRAMES;
    return biased ? phrase("kwantum.bias.fixed", NULL) : NULL;
}

static bool read_set(const char *text, Rules *rules, GError **error)
{
    const char *next = text;
    for (int i = 0; i < VALUES; i++, next += 3) {
        if (strspn(next, "123456") != 2 || next[2] != (i < VALUES - 1 ? '/' : '\0'))
            return refuse(error, REFUSED_BY_RULES, "kwantum.setup.set", "{s:s}", "value", text);
        rules->neutral[i][0] = next[0] - '0';
        rules->neutral[i][1] = next[1] - '0';
    }
    return true;
}

static bool read_quiet(const char *text, Rules *rules, GError **error)
{
    guint64 limit =
        strspn(text, "0123456789") == strlen(text) ? g_ascii_strtoull(text, NULL, 10) : 0;
    rules->quiet_limit = (int)MIN(limit, G_MAXINT);
    return limit || refuse(error, REFUSED_BY_RULES, "kwantum.setup.quiet", "{s:s}", "value", text);
}

bool kwantum_read_rules(const Setup *setup, Rules *rules, GError **error)
{
    rules->version = setup->rules_version;
    rules->variant = setup_choice(setup, "variant");
    if (!kwantum_is_domino(setup)) {
        rules->field = setup_choice(setup, "field");
        rules->start = setup_option(setup, "position") ? START_FIXED : setup_choice(setup, "start");
    }
    rules->frame_short = frame_of(setup, rules)->short_side;
    rules->frame_long = frame_of(setup, rules)->long_side;
    rules->true_mirrors = g_str_equal(setup_option(setup, "mirror"), "line");
    return read_set(setup_option(setup, "set"), rules, error) &&
           read_quiet(setup_option(setup, "quiet"), rules, error);
}

static Legality judge_position(const Rules *rules, const Table *table)
{
    if (!all_lie(table))
        return (Legality){"kwantum.position.missing", ALL_PIECES & ~table->laid};
    for (int piece = 0; piece < PIECES; piece++) {
        int first = piece_at(table, field_of(rules, piece), table->at[piece]);
        if (first != piece)
            return (Legality){"kwantum.position.shared", only(first) | only(piece),
                              .square = table->at[piece]};
        if (same_spin(table, piece, twin_of(piece)))
            return (Legality){"kwantum.position.twins", with_twins(only(piece))};
    }
    Legality legality = kwantum_judge_field(rules, table, field_of(rules, 0));
    return legality.fault ? legality : kwantum_judge_field(rules, table, field_of(rules, VALUES));
}

static bool read_position(const char *text, const Rules *rules, Table *table, GError **error)
{
    g_auto(GStrv) items = g_strsplit(text, "/", -1);
    for (char **item = items; *item; item++) {
        Pieces before = table->laid;
        int piece = kwantum_parse_placed(*item, table);
        if (piece == NO_PIECE)
            return refuse(error, REFUSED_BY_RULES, "kwantum.position.unreadable", "{s:s}", "value",
                          *item);
        if (holds(before, piece))
            return kwantum_allows(rules, (Legality){"kwantum.position.twice", only(piece)}, error);
    }
    return kwantum_allows(rules, judge_position(rules, table), error);
}

bool kwantum_start(Kwantum *game, const Setup *setup, GError **error)
{
    if (!kwantum_read_rules(setup, &game->rules, error))
        return false;
    const char *position = setup_option(setup, "position");
    int first_seat = position ? setup_choice(setup, "turn") + 1 : 1;
    if (!position && game->rules.start == START_FIXED)
        position = frame_of(setup, &game->rules)->arrangement;
    if (position && !read_position(position, &game->rules, &game->table, error))
        return false;

    if (kwantum_is_domino(setup)) { /* it ignores a position, though not a wrong one */
        game->table = (Table){0};
        first_seat = 1;
    }
    kwantum_begin(game, first_seat);
    return true;
}
