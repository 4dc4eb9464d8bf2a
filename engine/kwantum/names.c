#include "engine/kwantum/names.h"

#include "engine/kwantum/text.h"

json_t *kwantum_name_piece(int piece)
{
    return phrase(is_purple(piece) ? "kwantum.purple" : "kwantum.yellow", "{s:i}", "value",
                  value_of(piece));
}

json_t *kwantum_name_pieces(Pieces some)
{
    json_t *names = json_array();
    for (EACH_PIECE(piece, some))
        json_array_append_new(names, kwantum_name_piece(piece));
    return names;
}

json_t *kwantum_name_unit(Pieces unit)
{
    if (count_pieces(unit) == 1)
        return kwantum_name_piece(first_piece(unit));
    return phrase("kwantum.block", "{s:o}", "pieces", kwantum_name_pieces(unit));
}

json_t *kwantum_name_code(int piece)
{
    PieceCode codes[MOST_LANGUAGES];
    const char *texts[MOST_LANGUAGES];
    for (Language language = 0; language < LANGUAGES; language++) {
        codes[language] = kwantum_piece_code(piece, language);
        texts[language] = codes[language].text;
    }
    return phrase_in_languages(texts);
}

json_t *kwantum_name_square(Square square)
{
    return json_string(square_name(square).text);
}

json_t *kwantum_name_heading(int heading)
{
    static const char *const CODES[HEADINGS] = {
        "kwantum.north", "kwantum.northeast", "kwantum.east", "kwantum.southeast",
        "kwantum.south", "kwantum.southwest", "kwantum.west", "kwantum.northwest",
    };
    return phrase(CODES[heading], NULL);
}

json_t *kwantum_name_side(Side side)
{
    return kwantum_name_heading(2 * (int)side);
}

json_t *kwantum_name_spin(bool black)
{
    return phrase(black ? "kwantum.black_spin" : "kwantum.white_spin", NULL);
}

json_t *kwantum_name_frame(const Rules *rules)
{
    return phrase("kwantum.frame", "{s:i, s:i}", "short", rules->frame_short, "long",
                  rules->frame_long);
}

json_t *kwantum_phrase_about(const char *code, const Action *action)
{
    json_t *said = phrase(code, "{s:o}", "piece", kwantum_name_piece(action->piece));
    if (names_two(action))
        json_object_set_new(said, "other", kwantum_name_piece(action->other));
    if (action->kind == ACTION_MIRROR)
        json_object_set_new(said, "twin", kwantum_name_piece(twin_of(action->piece)));
    if (action->kind == ACTION_STEP)
        json_object_set_new(said, "heading", kwantum_name_heading(action->heading));
    if (names_square(action)) {
        json_object_set_new(said, "square", kwantum_name_square(action->square));
        json_object_set_new(said, "facing", kwantum_name_side(action->facing));
    }
    if (action->spin)
        json_object_set_new(said, "spin", kwantum_name_spin(action->spin == SPIN_BLACK));
    return said;
}

json_t *kwantum_name_action(const Action *action)
{
    static const char *const CODES[ACTION_KINDS] = {
        "kwantum.name.lay",  "kwantum.name.turn",   "kwantum.name.step", "kwantum.name.swap",
        "kwantum.name.spin", "kwantum.name.mirror", "kwantum.name.put",
    };
    return kwantum_phrase_about(action->spin ? "kwantum.name.lay_spin" : CODES[action->kind],
                                action);
}

/* Each tie is said after those before it, so that every entry is a whole label. */
static json_t *with_ties(json_t *label, const Ties *ties, int piece)
{
    static const char *const CODES[TIES] = {NULL, "kwantum.label.bonded", "kwantum.label.attracted",
                                            "kwantum.label.opposed"};
    for (Tie tie = TIE_BOND; tie < TIES; tie++) {
        Pieces others = kwantum_tied_to(ties, tie, only(piece));
        if (others)
            label = phrase(CODES[tie], "{s:o, s:o}", "label", label, "others",
                           kwantum_name_pieces(others));
    }
    return label;
}

json_t *kwantum_label_piece(const Rules *rules, const Table *table, const Ties *ties, int piece)
{
    Side facing = table->facing[piece], right = (facing + 1) % SIDES, left = opposite(right);
    json_t *label = phrase(
        "kwantum.label.piece", "{s:o, s:o, s:o, s:o, s:o, s:i, s:o, s:i}", "piece",
        kwantum_name_piece(piece), "square", kwantum_name_square(table->at[piece]), "facing",
        kwantum_name_side(facing), "spin", kwantum_name_spin(holds(table->black, piece)), "right",
        kwantum_name_side(right), "right_colour", side_colour(rules, piece, facing, right), "left",
        kwantum_name_side(left), "left_colour", side_colour(rules, piece, facing, left));
    return with_ties(label, ties, piece);
}

bool kwantum_allows(const Rules *rules, Legality legality, GError **error)
{
    if (!legality.fault)
        return true;
    SquareName column = square_column_name(legality.square.x);
    SquareName row = square_row_name(legality.square.y);
    return refuse(
        error, REFUSED_BY_RULES, legality.fault, "{s:o, s:i, s:o, s:o, s:s, s:s, s:o, s:i, s:i}",
        "pieces", kwantum_name_pieces(legality.pieces), "count", count_pieces(legality.pieces),
        "others", kwantum_name_pieces(legality.others), "square",
        kwantum_name_square(legality.square), "column", column.text, "row", row.text, "frame",
        kwantum_name_frame(rules), "pull", legality.pull, "best", legality.best_pull);
}
