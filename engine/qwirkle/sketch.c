/* The table in characters, three to a square. "qwirkle.legend" explains the letters. */
#include "engine/qwirkle/people.h"
#include "engine/qwirkle/stage.h"
#include "engine/typed/lexicon.h"

static void end_line(GString *out)
{
    while (out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void sketch_columns(Area area, GString *out)
{
    g_string_append(out, "   ");
    for (int x = area.least.x; x <= area.most.x; x++) {
        SquareName column = square_column_name(x);
        g_string_append_printf(out, "%-3s", column.text);
    }
    end_line(out);
}

static void sketch_row(const Stage *stage, int y, Language language, GString *out)
{
    SquareName row = square_row_name(y);
    /* Always two digits: one alone would read as a number in the hand. */
    g_string_append_printf(out, "%s%s ", row.text[1] ? "" : "0", row.text);
    for (int x = stage->area.least.x; x <= stage->area.most.x; x++) {
        Tile tile = NO_TILE;
        Shown shown = qwirkle_stage_square(stage, (Square){x, y}, &tile);
        if (shown == SHOWN_EMPTY)
            g_string_append(out, ".  ");
        else
            g_string_append_printf(
                out, "%c%c%c",
                lexicon_letter("qwirkle/colour letters", language, tile_colour(tile)),
                lexicon_letter("qwirkle/form letters", language, tile_form(tile)),
                shown == SHOWN_LYING ? ' ' : '*');
    }
    end_line(out);
}

void qwirkle_sketch(const View *view, const Scene *scene, Language language, GString *out)
{
    Stage stage = qwirkle_stage(view, scene);
    sketch_columns(stage.area, out);
    for (int y = stage.area.least.y; y <= stage.area.most.y; y++)
        sketch_row(&stage, y, language, out);
    sketch_columns(stage.area, out);
}
