/* The command that invites: "play GAME with Bram and strong", "speel SPEL tegen Bram". */
#pragma once

#include "engine/game.h"

typedef struct {
    char *game;           /* the word that was typed */
    const GameKind *kind; /* NULL if that is no game */
    char *guests;
} PlayLine;

/* False if the line has another shape. */
bool play_line_read(const char *line, PlayLine *play);
void play_line_clear(PlayLine *play);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayLine, play_line_clear)

/* Whether it has that shape and names a game. "Play nice with Bram" is prose. */
bool play_line_is_order(const char *line);

/* The names in `guests`. */
GStrv play_line_names(const PlayLine *play);
