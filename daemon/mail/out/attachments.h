/* The pictures and files that go with a game's mail. A template asks for each with a comment in
 * its text version: <!--attach table-->, <!--attach hand--> or <!--attach record-->. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/query/game.h"
#include "db/mail.h"

/* Of LetterFile. */
GArray *attachments_new(void);

/* Adds what `markup` asks for to `files`, and tells `context` about the pictures. `scene` may be
 * NULL. */
void attachments_add(GArray *files, json_t *context, const char *markup, const Mail *mail,
                     const GameView *game_view, const Scene *scene, const Locale *locale);
