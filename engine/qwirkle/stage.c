#include "engine/qwirkle/stage.h"

Stage qwirkle_stage(const View *view, const Scene *scene)
{
    static const Scene BARE = {0};
    Stage stage = {qwirkle_seen(view), scene ? scene : &BARE};
    stage.tappable = stage.scene->draft && view_is_on_turn(stage.view);
    stage.draft = qwirkle_draft_read(stage.view, stage.tappable ? stage.scene->draft : "");
    stage.fresh = qwirkle_draft_turn(stage.view, &stage.draft);
    if (stage.scene->pending && !stage.draft.count && !stage.draft.holding)
        stage.fresh = turn_from_move(stage.scene->pending);
    stage.area = qwirkle_playing_area(&stage.view->common.table, &stage.fresh);
    return stage;
}

Shown qwirkle_stage_square(const Stage *stage, Square square, Tile *tile)
{
    *tile = table_tile(&stage->view->common.table, square);
    if (*tile == NO_TILE) {
        *tile = turn_tile_at(&stage->fresh, square);
        return *tile == NO_TILE ? SHOWN_EMPTY : SHOWN_FRESH;
    }
    for (int i = 0; i < stage->scene->marked_count; i++) {
        Turn marked = turn_from_move(&stage->scene->marked[i]);
        if (turn_tile_at(&marked, square) != NO_TILE)
            return SHOWN_MARKED;
    }
    return SHOWN_LYING;
}
