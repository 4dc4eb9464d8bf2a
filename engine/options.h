/* A game's options: what can be chosen, and what was. Forms and checks are made from the specs. */
#pragma once

#include "engine/phrase.h"

enum { SEED_DIGITS = 64 };

/* The option that picks a version of a game's rules. */
#define RULES_OPTION "rules"

/* Holds while another option has, or with `unless` lacks, one of some values. An option that
 * doesn't apply itself has its fallback. */
typedef struct {
    const char *option;
    const char *values; /* joined by "|"; an empty one stands for "not given" */
    bool unless;
    bool or_next; /* it is enough that the next condition holds instead */
} OptionCondition;

/* Its label is the phrase "GAME.option.NAME", a choice's label "GAME.option.NAME.CHOICE", and a
 * free text's hint "GAME.option.NAME.hint". */
typedef struct {
    const char *name;
    const char *choices;        /* joined by "|", or NULL for free text, which start checks */
    const char *fallback;       /* NULL if it may be absent */
    OptionCondition applies[4]; /* forms hide the option unless all of these hold */
    bool not_by_post;           /* for the referee and the score keeper; a club's game refuses it */
} OptionSpec;

/* Its label is the phrase "GAME.preset.NAME", with more in "GAME.preset.NAME.hint". */
typedef struct {
    const char *name;
    const char *options; /* "key=value key=value" */
} Preset;

typedef struct {
    const struct GameKind *kind;
    int rules_version, seats;
    char seed[SEED_DIGITS + 1];
    json_t *options; /* an object of strings: those given, without those of every game */
} Setup;

/* Fills `setup` from an object of strings (or NULL), where `players`, `seed` and `rules` are
 * options of every game. When those are not given, it uses `seats`, `seed` and the newest rules.
 * Clear it in either case. */
bool setup_check(Setup *setup, const struct GameKind *kind, const json_t *options, int seats,
                 const char *seed, GError **error);
void setup_clear(Setup *setup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setup, setup_clear)

/* The given value, or else the fallback. */
const char *setup_option(const Setup *setup, const char *name);

/* The value's position among the option's choices, from 0. */
int setup_choice(const Setup *setup, const char *name);

bool setup_option_applies(const Setup *setup, const OptionSpec *spec);

/* A copy of an object of strings (or NULL) without the options that don't apply. What the game
 * doesn't know stays in, for setup_check to refuse. */
json_t *options_that_apply(const struct GameKind *kind, const json_t *options);

/* Reads "key=value key=value" into an object of strings. */
json_t *options_parse(const char *text, GError **error);

/* The same for the referee and selfplay. They play version 1 of the rules unless the text names
 * another, so that a conversation or a seed gives the same result in every release. */
json_t *options_parse_for_programs(const char *text, GError **error);

/* The SHA-256 of the seed's text, in hex: what is published when a game starts. */
char *seed_hash(const char *seed);
