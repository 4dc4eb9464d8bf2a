/* A position that can be tapped and stepped through, for any page. Every tap is a link back to
 * that page, with `draft` or `step` in its query. docs/developers/pages.md shows how a page uses
 * it. */
#pragma once

#include "daemon/base/words.h"
#include "engine/game.h"

enum { BOARD_ALL_STEPS = G_MAXINT };

typedef struct {
    const GameKind *kind;
    const View *view;
    /* With a `draft` it can be tapped. A draft that is a whole move counts as `pending`. */
    Scene scene;
    const char *url;    /* the page, perhaps with a query, but without `draft` and `step` */
    const char *player; /* who makes the pending move; NULL leaves its sentence out */
    /* The View before each of `scene.marked`. With these, the page shows those moves being made. */
    const GPtrArray *before_marked;
} BoardView;

/* What parts/board.html and parts/board-aids.html expect as `board`:
 *   pictures  see picture_for_page
 *   motion    JSON text for the script: {grids, ahead, film, news}; see parts/board-motion.html
 *   prompt    what to tap next, and `choices`: [{label, draft, url}]
 *   asks_to_confirm  set by GameKind.guide if its prompt says to confirm the move
 *   move      the canonical text of a draft that is a whole move
 *   told      GameKind.describe_move of the pending move, with `name`, `player`, and as its `steps`
 *             [{sentence, url, current}]
 *   stepping  {step, steps, sentence, back, on} while one step is shown, and else `first_step` */
json_t *board_for_page(const BoardView *board, const Locale *locale);

/* Scene.step from a query's `step`. NULL and nonsense give BOARD_ALL_STEPS. */
int board_read_step(const char *text);

/* `url` with one more value in its query. */
char *url_with(const char *url, const char *name, const char *value);
