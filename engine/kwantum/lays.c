/* Laying a piece from the hand. */
#include "engine/kwantum/field.h"
#include "engine/kwantum/moves.h"

/* What a piece on an empty square would see, whichever piece it is. */
typedef struct {
    Pair pairs[SIDES]; /* `from` is left open */
    int pair_count;
    bool taken, touching;
} Surroundings;

static void look(const Table *table, Pieces lying, Square square, Surroundings *around)
{
    int nearest[SIDES] = {0}, distance[SIDES] = {0};
    *around = (Surroundings){0};
    for (EACH_PIECE(piece, lying)) {
        Square away = square_minus(table->at[piece], square);
        if (away.x && away.y)
            continue;
        Side side = away.x ? (away.x > 0 ? EAST : WEST) : (away.y > 0 ? SOUTH : NORTH);
        int far = ABS(away.x + away.y);
        around->taken |= far == 0;
        around->touching |= far == 1;
        if (!distance[side] || far < distance[side]) {
            nearest[side] = piece;
            distance[side] = far;
        }
    }
    for (Side side = 0; side < SIDES; side++)
        if (distance[side])
            around->pairs[around->pair_count++] =
                (Pair){.to = nearest[side], .side = side, .touching = distance[side] == 1};
}

static Pieces lying_on_own_field(const Position *position)
{
    const Kwantum *game = position->game;
    return game->table.laid & field_of(&game->rules, first_piece(set_of_seat(position->seat)));
}

/* A lay beside a piece leaves no gap and nobody alone, so of the field rule the frame remains. */
static Legality judge_square(const Position *position, Square square, Surroundings *around)
{
    const Kwantum *game = position->game;
    const Table *table = &game->table;
    Pieces lying = lying_on_own_field(position);
    look(table, lying, square, around);
    if (!lying)
        return same_square(square, (Square){0}) ? ALLOWED : (Legality){"kwantum.lay.first_square"};
    if (around->taken)
        return (Legality){"kwantum.move.taken", .others = only(piece_at(table, lying, square)),
                          .square = square};
    if (!around->touching)
        return (Legality){"kwantum.lay.apart", .square = square};
    if (is_framed(&game->rules, table) &&
        !kwantum_fits_frame(&game->rules, bounds_with(kwantum_bounds(table, lying), square)))
        return (Legality){"kwantum.field.frame"};
    return ALLOWED;
}

static Legality judge_ties(const Kwantum *game, const Surroundings *around, const Action *lay)
{
    Pieces tied[TIES] = {0}, piece = only(lay->piece);
    for (int i = 0; i < around->pair_count; i++) {
        Pair pair = around->pairs[i];
        pair.from = lay->piece;
        tied[pair_tie(&game->rules, &game->table, &pair, lay->facing)] |= only(pair.to);
    }
    if (game->rules.variant == VARIANT_DOMINO)
        return tied[TIE_BOND] || !game->table.laid
                   ? ALLOWED
                   : (Legality){"kwantum.lay.must_bond", piece, .square = lay->square};
    if (tied[TIE_BOND])
        return (Legality){"kwantum.lay.bonds", piece, tied[TIE_BOND], lay->square};
    if (tied[TIE_OPPOSITION] && game->rules.start == START_LAYDOWN)
        return (Legality){"kwantum.lay.opposes", piece, tied[TIE_OPPOSITION], lay->square};
    return ALLOWED;
}

static Legality judge_spin(const Kwantum *game, const Action *lay)
{
    int twin = twin_of(lay->piece);
    if (game->rules.variant != VARIANT_DOMINO)
        return lay->spin ? (Legality){"kwantum.lay.spin_is_fixed"} : ALLOWED;
    if (!lay->spin)
        return (Legality){"kwantum.lay.spin_missing", only(lay->piece)};
    if (holds(game->table.laid, twin) &&
        holds(game->table.black, twin) == (lay->spin == SPIN_BLACK))
        return (Legality){"kwantum.lay.spin_of_twin", only(lay->piece), only(twin)};
    return ALLOWED;
}

typedef struct {
    const Position *position;
    bool proper_only;
    ActionVisitor visit;
    void *data;
} Walk;

static bool each_spin(const Walk *walk, Action lay)
{
    for (lay.spin = SPIN_UNSAID; lay.spin <= SPIN_BLACK; lay.spin++)
        if (!judge_spin(walk->position->game, &lay).fault && !walk->visit(&lay, walk->data))
            return false;
    return true;
}

static bool each_lay_on(const Walk *walk, Square square)
{
    const Kwantum *game = walk->position->game;
    Surroundings around;
    if (judge_square(walk->position, square, &around).fault)
        return true;
    for (EACH_PIECE(piece, set_of_seat(walk->position->seat) & ~game->table.laid)) {
        for (Side facing = 0; facing < SIDES; facing++) {
            Action lay = {ACTION_LAY, piece, .facing = facing, .square = square};
            if (walk->proper_only && judge_ties(game, &around, &lay).fault)
                continue;
            if (!each_spin(walk, lay))
                return false;
        }
    }
    return true;
}

static bool walk_lays(const Walk *walk)
{
    const Table *table = &walk->position->game->table;
    if (!(set_of_seat(walk->position->seat) & ~table->laid))
        return true;
    Bounds bounds = bounds_with_margin(kwantum_bounds(table, lying_on_own_field(walk->position)));
    for (int y = bounds.least.y; y <= bounds.most.y; y++)
        for (int x = bounds.least.x; x <= bounds.most.x; x++)
            if (!each_lay_on(walk, (Square){x, y}))
                return false;
    return true;
}

bool kwantum_has_proper_lay(const Position *position)
{
    return !walk_lays(&(Walk){position, true, take_first});
}

bool kwantum_each_lay(const Position *position, ActionVisitor visit, void *data)
{
    return walk_lays(&(Walk){position, kwantum_has_proper_lay(position), visit, data});
}

Legality kwantum_judge_lay(const Position *position, const Action *lay)
{
    const Kwantum *game = position->game;
    if (!holds(set_of_seat(position->seat), lay->piece))
        return (Legality){"kwantum.lay.other_set", only(lay->piece)};
    if (holds(game->table.laid, lay->piece))
        return (Legality){"kwantum.lay.already", only(lay->piece),
                          .square = game->table.at[lay->piece]};

    Surroundings around;
    Legality legality = judge_square(position, lay->square, &around);
    if (!legality.fault)
        legality = judge_spin(game, lay);
    if (legality.fault)
        return legality;
    legality = judge_ties(game, &around, lay);
    return legality.fault && kwantum_has_proper_lay(position) ? legality : ALLOWED;
}
