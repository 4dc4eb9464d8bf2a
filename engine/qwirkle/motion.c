#include "engine/qwirkle/motion.h"

#include "engine/qwirkle/presentation.h"
#include "engine/qwirkle/rows.h"

PickName qwirkle_pick_name(const QwirkleView *view, int pick)
{
    static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    return (PickName){{'h', DIGITS[pick - 1], DIGITS[qwirkle_pick_tile(view, pick) % TILES]}};
}

/* Looking ahead goes breadth first through the drafts that can follow. It takes up no further draft
 * once it has listed this many squares; the page of a later tap looks further. */
enum { ENOUGH_SQUARES = 120 };

static const Square SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static bool is_taken(const Table *table, const Turn *turn, Square square)
{
    return table_tile(table, square) != NO_TILE || turn_tile_at(turn, square) != NO_TILE;
}

static bool touches_a_tile(const Table *table, Square square)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++)
        if (table_tile(table, (Square){square.x + SIDES[i].x, square.y + SIDES[i].y}) != NO_TILE)
            return true;
    return false;
}

/* The empty squares worth judging: at the ends of the first tile's rows, or else beside any tile.
 */
static GArray *open_squares(const QwirkleView *view, const Draft *draft)
{
    const Table *table = &view->common.table;
    Turn turn = qwirkle_draft_turn(view, draft);
    GArray *open = g_array_new(false, false, sizeof(Square));
    for (size_t i = 0; draft->count && i < G_N_ELEMENTS(SIDES); i++) {
        Square end = draft->squares[0];
        while (is_taken(table, &turn, end))
            end = (Square){end.x + SIDES[i].x, end.y + SIDES[i].y};
        g_array_append_val(open, end);
    }
    if (draft->count)
        return open;
    Area area = qwirkle_playing_area(table, &turn);
    for (Square square = area.least; area_holds(area, square); square = area_next(area, square))
        if (!is_taken(table, &turn, square) &&
            (!table->tile_count || touches_a_tile(table, square)))
            g_array_append_val(open, square);
    return open;
}

/* Most squares fail this, which is much quicker than judging the move. */
static bool suits_neighbours(const Table *table, Tile tile, Square square)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIDES); i++) {
        Tile other = table_tile(table, (Square){square.x + SIDES[i].x, square.y + SIDES[i].y});
        if (other != NO_TILE && tile_colour(other) != tile_colour(tile) &&
            tile_form(other) != tile_form(tile))
            return false;
    }
    return true;
}

/* Adds the draft that each square gives to `later`. */
static json_t *list_squares(const QwirkleView *view, const Draft *holding, const GArray *open,
                            GArray *later)
{
    json_t *squares = json_array();
    Tile held = qwirkle_pick_tile(view, holding->holding);
    for (guint i = 0; i < open->len; i++) {
        Square square = g_array_index(open, Square, i);
        Draft put = *holding;
        if (!suits_neighbours(&view->common.table, held, square) ||
            !qwirkle_draft_tap_square(view, &put, square))
            continue;
        g_autofree char *text = qwirkle_draft_text(&put);
        json_array_append_new(
            squares, json_pack("[i, i, s, s]", square.x, square.y, square_name(square).text, text));
        g_array_append_val(later, put);
    }
    return squares;
}

/* `with_misfits` also lists the tiles that fit nowhere. */
static json_t *list_picks(const QwirkleView *view, const Draft *draft, bool with_misfits,
                          GArray *later)
{
    g_autoptr(GArray) open = open_squares(view, draft);
    json_t *picks = json_object();
    for (int pick = 1; pick <= TILES; pick++) {
        Draft holding = *draft;
        if (qwirkle_draft_has(draft, pick) || !qwirkle_draft_tap_pick(view, &holding, pick))
            continue;
        json_auto_t *squares = list_squares(view, &holding, open, later);
        if (!json_array_size(squares) && !with_misfits)
            continue;
        g_autofree char *text = qwirkle_draft_text(&holding);
        json_object_set_new(picks, qwirkle_pick_name(view, pick).text,
                            json_pack("[s, i, O]", text, 0, squares));
    }
    return picks;
}

json_t *qwirkle_look_ahead(const View *any, const char *text)
{
    const QwirkleView *view = qwirkle_seen(any);
    Draft start = qwirkle_draft_read(view, text);
    if (!view_is_on_turn(view) || start.kind != TURN_PLACE)
        return NULL;
    int held = start.holding;
    start.holding = 0;
    g_autofree char *from = qwirkle_draft_text(&start);
    g_autoptr(GArray) later = g_array_new(false, false, sizeof(Draft));
    json_t *picks = json_pack("{s:o}", from, list_picks(view, &start, true, later));
    guint first_squares = later->len;
    for (guint i = 0; i < later->len && later->len < first_squares + ENOUGH_SQUARES; i++) {
        Draft draft = g_array_index(later, Draft, i);
        if (held && draft.picks[start.count] != held)
            continue;
        json_auto_t *next = list_picks(view, &draft, false, later);
        g_autofree char *name = json_object_size(next) ? qwirkle_draft_text(&draft) : NULL;
        if (name)
            json_object_set(picks, name, next);
    }
    json_t *placed = json_array();
    for (int i = 0; i < start.count; i++)
        json_array_append_new(placed, json_string(qwirkle_pick_name(view, start.picks[i]).text));
    PickName name = held ? qwirkle_pick_name(view, held) : (PickName){0};
    return json_pack("{s:s, s:s?, s:o, s:o}", "from", from, "held", held ? name.text : NULL,
                     "placed", placed, "picks", picks);
}

/* A move's film: its tiles arrive, and then each row that it scores lights up. */

static json_t *arrival(const Turn *turn, Canvas *canvas)
{
    json_t *poses = json_object();
    for (int i = 0; i < turn->count; i++) {
        Square square = turn_square(turn, i);
        int symbol = qwirkle_tile_symbol(canvas, turn->tiles[i]);
        json_object_set_new(poses, square_name(square).text,
                            json_pack("[s, i, i, i, i, i]", canvas_symbol_name(canvas, symbol), 0,
                                      square.x, square.y, 0, 0));
    }
    return json_pack("{s:o}", "poses", poses);
}

static json_t *lit_row(const Row *row)
{
    Square last = row_last(row);
    return json_pack("{s:[{s:i, s:[i, i], s:[i, i], s:o, s:s*}]}", "lights", "field", 0, "from",
                     row->first.x, row->first.y, "to", last.x, last.y, "text",
                     json_sprintf("+%d", row_points(row->length)), "feat",
                     row->length == FULL_ROW ? "Qwirkle!" : NULL);
}

json_t *qwirkle_film(const View *before, const Scene *scene, Canvas *canvas)
{
    Turn turn = turn_from_move(scene->pending);
    json_t *frames = json_pack("[{}]");
    if (turn.kind != TURN_PLACE)
        return frames;
    Rows rows = {0};
    qwirkle_rows_find(&qwirkle_seen(before)->common.table, &turn, &rows);
    bool whole = scene->step > rows.count + 1;        /* finishing is one more step */
    if (!scene->draft && (whole || scene->step == 0)) /* drafted tiles are there already */
        json_array_append_new(frames, arrival(&turn, canvas));
    for (int i = 0; i < rows.count; i++)
        if (whole || scene->step == i + 1)
            json_array_append_new(frames, lit_row(&rows.rows[i]));
    return frames;
}
