/* The five moves of pieces that lie: turn, step, swap, spin and mirror. */
#include "engine/kwantum/moves.h"

#include "engine/kwantum/field.h"

static Legality not_yours(const Position *position, Pieces pieces)
{
    return (Legality){moves_by_spin(&position->game->rules) ? "kwantum.move.other_spin"
                                                            : "kwantum.move.other_set",
                      pieces};
}

Legality kwantum_judge_unit(const Position *position, int piece)
{
    const Table *table = &position->game->table;
    Pieces block = position->block[piece];
    if (holds(position->leaders, piece))
        return ALLOWED;
    if (!holds(table->laid, piece))
        return (Legality){"kwantum.move.in_hand", only(piece)};
    if ((block & table->black) && (block & ~table->black))
        return (Legality){"kwantum.move.mixed_block", block};
    if (!(block & position->own))
        return not_yours(position, block);
    return (Legality){"kwantum.move.first_name", block, only(first_piece(block))};
}

/* `bonded` is the fault if the piece is in a block. */
static Legality judge_loose(const Position *position, int piece, const char *bonded)
{
    if (is_loose(position, piece))
        return ALLOWED;
    return (Legality){bonded, only(piece), kwantum_tied_to(&position->ties, TIE_BOND, only(piece))};
}

static Legality judge_own_loose(const Position *position, int piece, const char *bonded)
{
    Legality legality = judge_loose(position, piece, bonded);
    return legality.fault ? legality : kwantum_judge_unit(position, piece);
}

static Legality judge_landing(const Table *table, Pieces unit, Pieces others, Square offset)
{
    bool touching = false;
    for (EACH_PIECE(piece, unit)) {
        Square target = square_plus(table->at[piece], offset);
        for (EACH_PIECE(other, others)) {
            Square away = square_minus(table->at[other], target);
            int distance = ABS(away.x) + ABS(away.y);
            if (distance == 0)
                return (Legality){"kwantum.move.taken", .others = only(other), .square = target};
            touching |= distance == 1;
        }
    }
    return touching ? ALLOWED : (Legality){"kwantum.step.apart", unit};
}

Legality kwantum_judge_shift(const Position *position, Pieces unit, Square offset)
{
    const Kwantum *game = position->game;
    if (game->rules.field == FIELD_CLOSED && all_lie(&game->table))
        return (Legality){"kwantum.step.closed"};
    Pieces field = field_of(&game->rules, first_piece(unit));
    Legality landing = judge_landing(&game->table, unit, game->table.laid & field & ~unit, offset);
    if (landing.fault)
        return landing;
    Table after = game->table;
    shift_pieces(&after, unit, offset);
    return kwantum_judge_field(&game->rules, &after, field);
}

static Legality judge_step(const Position *position, const Action *step)
{
    Pieces unit = position->block[step->piece];
    Legality legality = kwantum_judge_unit(position, step->piece);
    if (legality.fault)
        return legality;
    if (unit == position->ban.stepped && step->heading == position->ban.heading)
        return (Legality){"kwantum.undo.step", unit};
    return kwantum_judge_shift(position, unit, heading_offset(step->heading));
}

bool kwantum_same_outline(const Table *table, Pieces first, Pieces second, Square *offset)
{
    if (count_pieces(first) != count_pieces(second))
        return false;
    *offset = square_minus(kwantum_bounds(table, second).least, kwantum_bounds(table, first).least);
    for (EACH_PIECE(piece, first))
        if (piece_at(table, second, square_plus(table->at[piece], *offset)) == NO_PIECE)
            return false;
    return true;
}

static Legality judge_swap(const Position *position, const Action *swap)
{
    Pieces first = position->block[swap->piece], second = position->block[swap->other];
    if (first == second)
        return (Legality){"kwantum.swap.one_unit", first};
    for (EACH_PIECE(piece, named_pieces(swap))) {
        Legality legality = kwantum_judge_unit(position, piece);
        if (legality.fault)
            return legality;
    }
    if (!holds(field_of(&position->game->rules, swap->piece), swap->other))
        return (Legality){"kwantum.swap.two_fields", first, second};
    if (!kwantum_same_outline(&position->game->table, first, second, &(Square){0}))
        return (Legality){"kwantum.swap.outline", first, second};
    if (first == position->ban.swapped[0] && second == position->ban.swapped[1])
        return (Legality){"kwantum.undo.swap", first, second};
    return ALLOWED;
}

static Legality judge_spin(const Position *position, const Action *spin)
{
    Pieces both = named_pieces(spin), foreign = both & ~set_of_seat(position->seat);
    if (spin->piece == spin->other)
        return (Legality){"kwantum.spin.one_piece", both};
    if (foreign)
        return (Legality){"kwantum.spin.other_set", foreign};
    for (EACH_PIECE(piece, both)) {
        Legality legality = judge_loose(position, piece, "kwantum.flip.bonded");
        if (legality.fault)
            return legality;
    }
    if (same_spin(&position->game->table, spin->piece, spin->other))
        return (Legality){"kwantum.spin.same_spin", both};
    return ALLOWED;
}

/* The fault, or NULL if the piece and its twin stand mirrored. */
static const char *mirror_fault(const Kwantum *game, int piece)
{
    const Table *table = &game->table;
    Side facing = table->facing[piece], twin_facing = table->facing[twin_of(piece)];
    if (!game->rules.true_mirrors)
        return is_pole(facing, twin_facing) ? NULL : "kwantum.mirror.axis";

    bool side_by_side = (facing + twin_facing) % SIDES == 0;
    bool above_each_other = (facing + twin_facing) % SIDES == 2;
    if (has_two_fields(&game->rules))
        return side_by_side ? NULL : "kwantum.mirror.across";
    Square away = square_minus(table->at[piece], table->at[twin_of(piece)]);
    return (!away.y && side_by_side) || (!away.x && above_each_other) ? NULL
                                                                      : "kwantum.mirror.line";
}

static Legality judge_mirror(const Position *position, int piece)
{
    Legality legality = judge_own_loose(position, piece, "kwantum.flip.bonded");
    if (legality.fault)
        return legality;
    return (Legality){mirror_fault(position->game, piece), only(piece), only(twin_of(piece))};
}

static Legality judge_by_kind(const Position *position, const Action *move)
{
    switch (move->kind) {
    case ACTION_TURN:
        return judge_own_loose(position, move->piece, "kwantum.turn.bonded");
    case ACTION_STEP:
        return judge_step(position, move);
    case ACTION_SWAP:
        return judge_swap(position, move);
    case ACTION_SPIN:
        return judge_spin(position, move);
    default:
        return judge_mirror(position, move->piece);
    }
}

static Legality judge_early_bond(const Position *position, const Action *move)
{
    Table table = position->game->table;
    Ties ties;
    Pieces moved = kwantum_make(position, move, &table);
    kwantum_find_ties(&position->game->rules, &table, &ties);
    if (ties.bonds == position->ties.bonds)
        return ALLOWED;
    for (EACH_PIECE(piece, moved)) {
        Pieces gained = kwantum_tied_to(&ties, TIE_BOND, only(piece)) & ~position->block[piece];
        if (gained)
            return (Legality){"kwantum.move.early_bond", only(piece), gained};
    }
    g_assert_not_reached();
}

Legality kwantum_judge_move(const Position *position, const Action *move)
{
    if (names_two(move) && move->piece > move->other)
        return (Legality){"kwantum.move.name_order", named_pieces(move)};
    Legality legality = judge_by_kind(position, move);
    if (legality.fault)
        return legality;
    if (position->ban.flipped && flipped_pieces(move) == position->ban.flipped)
        return (Legality){"kwantum.undo.flip", position->ban.flipped};
    return all_lie(&position->game->table) ? ALLOWED : judge_early_bond(position, move);
}

typedef struct {
    const Position *position;
    ActionVisitor visit;
    void *data;
} Walk;

static bool offer(const Walk *walk, Action move)
{
    return kwantum_judge_move(walk->position, &move).fault || walk->visit(&move, walk->data);
}

static bool offer_each(const Walk *walk, ActionKind kind, Pieces some)
{
    for (EACH_PIECE(piece, some))
        if (!offer(walk, (Action){kind, piece}))
            return false;
    return true;
}

static bool offer_each_two(const Walk *walk, ActionKind kind, Pieces some)
{
    for (EACH_PIECE(piece, some))
        for (EACH_PIECE(other, some & ~(only(piece + 1) - 1)))
            if (!offer(walk, (Action){kind, piece, other}))
                return false;
    return true;
}

static bool offer_steps(const Walk *walk)
{
    for (EACH_PIECE(piece, walk->position->leaders))
        for (int heading = 0; heading < HEADINGS; heading++)
            if (!offer(walk, (Action){ACTION_STEP, piece, .heading = heading}))
                return false;
    return true;
}

/* The cheapest come first, since most walks only ask whether there is a move. */
bool kwantum_each_move(const Position *position, ActionVisitor visit, void *data)
{
    const Walk walk = {position, visit, data};
    Pieces loose = ~position->ties.tied[TIE_BOND];
    Pieces may_flip = all_lie(&position->game->table) ? loose : 0;
    return offer_each(&walk, ACTION_TURN, position->own & loose) &&
           offer_each(&walk, ACTION_MIRROR, position->own & may_flip) &&
           offer_each_two(&walk, ACTION_SPIN, set_of_seat(position->seat) & may_flip) &&
           offer_each_two(&walk, ACTION_SWAP, position->leaders) && offer_steps(&walk);
}
