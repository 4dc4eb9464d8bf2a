/* The fields in characters. A piece takes three lines, and its ties stand in the gaps:
 *
 *             M       N
 *             +       2
 *     50   2 Y3w 4=+ P4b -
 *             -       5
 *
 * The spin is joined to the name, so that no line of it reads as a move when a reply quotes it. */
#include "engine/kwantum/field.h"
#include "engine/kwantum/picture.h"
#include "engine/kwantum/text.h"
#include "engine/typed/lexicon.h"

enum { CELL_WIDTH = 8, CELL_HEIGHT = 4, EDGE_WIDTH = 6, EDGE_HEIGHT = 2 };
enum { PAGE_WIDTH = PIECES * CELL_WIDTH + 2 * EDGE_WIDTH + 4 };
enum { PAGE_HEIGHT = PIECES * CELL_HEIGHT + 2 * EDGE_HEIGHT + 2 };

typedef struct {
    char lines[PAGE_HEIGHT][PAGE_WIDTH];
    Bounds bounds; /* with the margin, whose squares are narrower */
} Page;

/* Where a square's middle is, as column and line. */
static Square middle_of(const Page *page, Square square)
{
    Square at = square_minus(square, page->bounds.least);
    int column = 3 + at.x * CELL_WIDTH, line = at.y * CELL_HEIGHT;
    column += at.x == 0 ? 2 : square.x == page->bounds.most.x ? -2 : 0;
    line += at.y == 0 ? 1 : square.y == page->bounds.most.y ? -1 : 0;
    return (Square){column, line};
}

static void put_text(Page *page, int column, int line, const char *text)
{
    memcpy(&page->lines[line][column], text, strlen(text));
}

static void put_beside(Page *page, Square middle, Side side, int distance, char mark)
{
    Square way = heading_offset(2 * (int)side);
    page->lines[middle.y + way.y * distance][middle.x + way.x * (distance + 2)] = mark;
}

static void put_grid(Page *page)
{
    for (int y = page->bounds.least.y; y <= page->bounds.most.y; y++) {
        for (int x = page->bounds.least.x; x <= page->bounds.most.x; x++) {
            Square middle = middle_of(page, (Square){x, y});
            put_text(page, middle.x, 0, square_column_name(x).text);
            put_text(page, 0, middle.y, square_row_name(y).text);
            put_text(page, middle.x, middle.y, ".");
        }
    }
}

static void put_piece(Page *page, const Moment *moment, int piece, Language language)
{
    Square middle = middle_of(page, moment->table.at[piece]);
    Side facing = moment->table.facing[piece];
    PieceCode code = kwantum_piece_code(piece, language);
    code.text[2] =
        lexicon_letter("kwantum/spin letters", language, holds(moment->table.black, piece));
    put_text(page, middle.x - 1, middle.y, code.text);
    if (holds(moment->marked, piece)) {
        put_text(page, middle.x - 2, middle.y, "[");
        put_text(page, middle.x + 2, middle.y, "]");
    }
    for (Side side = 0; side < SIDES; side++) {
        int colour = side_colour(moment->rules, piece, facing, side);
        put_beside(page, middle, side, 1,
                   (char)(is_pole(facing, side) ? "+-"[side != facing] : '0' + colour));
    }
}

static void put_ties(Page *page, const Moment *moment, Pieces field)
{
    static const char MARKS[TIES] = {' ', '=', '~', '!'};
    for (int i = 0; i < moment->survey.pair_count; i++) {
        const Pair *pair = &moment->survey.pairs[i];
        if (!holds(field, pair->from))
            continue;
        put_beside(page, middle_of(page, moment->table.at[pair->from]), pair->side, 2,
                   MARKS[pair->tie]);
        put_beside(page, middle_of(page, moment->table.at[pair->to]), opposite(pair->side), 2,
                   MARKS[pair->tie]);
    }
}

static void write_page(const Page *page, GString *out)
{
    for (int line = 0; line <= middle_of(page, page->bounds.most).y; line++) {
        int length = PAGE_WIDTH;
        while (length && page->lines[line][length - 1] == ' ')
            length--;
        g_string_append_c(g_string_append_len(out, page->lines[line], length), '\n');
    }
}

static void sketch_field(const Moment *moment, Pieces field, Language language, GString *out)
{
    Pieces lying = moment->table.laid & field;
    Page page = {.bounds = bounds_with_margin(kwantum_bounds(&moment->table, lying))};
    memset(page.lines, ' ', sizeof page.lines);
    put_grid(&page);
    for (EACH_PIECE(piece, lying))
        put_piece(&page, moment, piece, language);
    put_ties(&page, moment, field);
    write_page(&page, out);
}

void kwantum_sketch(const View *view, const Scene *scene, Language language, GString *out)
{
    Moment moment;
    kwantum_moment(&kwantum_view(view)->game, scene, &moment);
    sketch_field(&moment, field_of(moment.rules, 0), language, out);
    if (has_two_fields(moment.rules))
        sketch_field(&moment, PURPLE_SET, language, g_string_append_c(out, '\n'));
}
