/* The engine as a conversation: one line in, one line out. docs/programs/referee.md has the
 * commands. */
#pragma once

#include "engine/play.h"

typedef struct {
    char *(*new_seed)(void);               /* for a game that is given none */
    char *(*explain)(const GError *error); /* the reason after "illegal" or "error" */
    Play *play;                            /* NULL before the first game */
    guint bot_seed;
} Referee;

/* The answer, without a line break. `line` may be any bytes. */
char *referee_answer(Referee *referee, const char *line);

void referee_clear(Referee *referee);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Referee, referee_clear)
