/* What the answer to a command that only shows something has in it.
 *
 * The command queues a mail of the kind "lookup", whose data has `asked`: {topic, page (from 0)}
 * and the ids and filters that the topic takes. The queries run when that mail is written, so they
 * never hold up the writer. A topic's template is templates/mails/lookups/TOPIC.html. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/query/game.h"

typedef struct {
    ReadTx *tx;
    const json_t *asked;
    const Locale *locale;
    GameView *game_view; /* the mail's game, or NULL. The topic "game" puts the one it shows here */
    GPtrArray *figures;  /* see figures_draw_as_png */
    bool listed;         /* set if this page of a list has an item */
    bool more;           /* set if a list goes on after this page */
} Lookup;

/* The values for mails/lookup.html. If a query refuses, they give the reason. */
json_t *lookup_answer(Lookup *lookup);

/* One page of the archive, as query_archive gives it, with the filters as `wanted`. `asked` has
 * those filters, but `player` and `opponent` as ids. */
json_t *lookup_archive(ReadTx *tx, const json_t *asked, GError **error);
