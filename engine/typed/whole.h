/* Reading all of a reply, to learn whether anything in it could change its move. */
#pragma once

#include "engine/game.h"

/* What stands beside the move. Clear it with remarks_clear. */
typedef struct {
    char *unplaced; /* the first line that is not known to be harmless, or NULL */
    char *question; /* the first question beside the move, or NULL */
} Remarks;

void remarks_clear(Remarks *remarks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Remarks, remarks_clear)

/* As typed_read, but a move may share its line with other sentences. The move is certain only if
 * `remarks->unplaced` stays NULL. The remarks are also filled in if there is no move. `names` holds
 * the players' names. `kind` and `view` are NULL where there is no game. */
bool typed_read_whole(const GameKind *kind, const View *view, const char *text, const char *names,
                      Move *move, Remarks *remarks, GError **error);

/* Adds the remarks on a text in which no move may stand. `kind` may be NULL. */
void typed_judge_talk(const GameKind *kind, const char *text, const char *names, Remarks *remarks);
