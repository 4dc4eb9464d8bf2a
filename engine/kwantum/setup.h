/* The options, and the game that they start. */
#pragma once

#include "engine/kwantum/rules.h"

extern const OptionSpec KWANTUM_OPTIONS[];
extern const Preset KWANTUM_PRESETS[];

bool kwantum_read_rules(const Setup *setup, Rules *rules, GError **error);

/* `game` must be zeroed. */
bool kwantum_start(Kwantum *game, const Setup *setup, GError **error);

bool kwantum_is_domino(const Setup *setup);

json_t *kwantum_describe_older_rules(const Setup *setup);

json_t *kwantum_describe_bias(const Setup *setup);
