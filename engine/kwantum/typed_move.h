/* Moves as people type them. */
#pragma once

#include "engine/kwantum/rules.h"

/* As GameKind's read_move. A block gets its canonical name, and two names their order. */
bool kwantum_read_action(const KwantumView *view, const char *line, Action *action, GError **error);

/* As GameKind's leaves_a_word. */
bool kwantum_leaves_a_word(const KwantumView *view, const char *line);
