/* The five moves of pieces that lie: turn, step, swap, spin and mirror. */
#include "engine/kwantum/moves.h"

#include "engine/kwantum/field.h"

static Verdict not_yours(const Outlook *outlook, Pieces pieces)
{
    return (Verdict){moves_by_spin(&outlook->game->rules) ? "kwantum.move.other_spin"
                                                          : "kwantum.move.other_set",
                     pieces};
}

Verdict kwantum_judge_unit(const Outlook *outlook, int piece)
{
    const Table *table = &outlook->game->table;
    Pieces block = outlook->block[piece];
    if (holds(outlook->leaders, piece))
        return ALLOWED;
    if (!holds(table->laid, piece))
        return (Verdict){"kwantum.move.in_hand", only(piece)};
    if ((block & table->black) && (block & ~table->black))
        return (Verdict){"kwantum.move.mixed_block", block};
    if (!(block & outlook->own))
        return not_yours(outlook, block);
    return (Verdict){"kwantum.move.first_name", block, only(first_piece(block))};
}

/* `bonded` is the fault if the piece is in a block. */
static Verdict judge_loose(const Outlook *outlook, int piece, const char *bonded)
{
    if (is_loose(outlook, piece))
        return ALLOWED;
    return (Verdict){bonded, only(piece), kwantum_tied_to(&outlook->survey, TIE_BOND, only(piece))};
}

static Verdict judge_own_loose(const Outlook *outlook, int piece, const char *bonded)
{
    Verdict verdict = judge_loose(outlook, piece, bonded);
    return verdict.fault ? verdict : kwantum_judge_unit(outlook, piece);
}

static Verdict judge_landing(const Table *table, Pieces unit, Pieces others, Square offset)
{
    bool touching = false;
    for (EACH_PIECE(piece, unit)) {
        Square target = square_plus(table->at[piece], offset);
        for (EACH_PIECE(other, others)) {
            Square away = square_minus(table->at[other], target);
            int distance = ABS(away.x) + ABS(away.y);
            if (distance == 0)
                return (Verdict){"kwantum.move.taken", .others = only(other), .square = target};
            touching |= distance == 1;
        }
    }
    return touching ? ALLOWED : (Verdict){"kwantum.step.apart", unit};
}

Verdict kwantum_judge_shift(const Outlook *outlook, Pieces unit, Square offset)
{
    const Kwantum *game = outlook->game;
    if (game->rules.field == FIELD_CLOSED && all_lie(&game->table))
        return (Verdict){"kwantum.step.closed"};
    Pieces field = field_of(&game->rules, first_piece(unit));
    Verdict landing = judge_landing(&game->table, unit, game->table.laid & field & ~unit, offset);
    if (landing.fault)
        return landing;
    Table after = game->table;
    shift_pieces(&after, unit, offset);
    return kwantum_judge_field(&game->rules, &after, field);
}

static Verdict judge_step(const Outlook *outlook, const Action *step)
{
    Pieces unit = outlook->block[step->piece];
    Verdict verdict = kwantum_judge_unit(outlook, step->piece);
    if (verdict.fault)
        return verdict;
    if (unit == outlook->ban.stepped && step->heading == outlook->ban.heading)
        return (Verdict){"kwantum.undo.step", unit};
    return kwantum_judge_shift(outlook, unit, heading_offset(step->heading));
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

static Verdict judge_swap(const Outlook *outlook, const Action *swap)
{
    Pieces first = outlook->block[swap->piece], second = outlook->block[swap->other];
    if (first == second)
        return (Verdict){"kwantum.swap.one_unit", first};
    for (EACH_PIECE(piece, named_pieces(swap))) {
        Verdict verdict = kwantum_judge_unit(outlook, piece);
        if (verdict.fault)
            return verdict;
    }
    if (!holds(field_of(&outlook->game->rules, swap->piece), swap->other))
        return (Verdict){"kwantum.swap.two_fields", first, second};
    if (!kwantum_same_outline(&outlook->game->table, first, second, &(Square){0}))
        return (Verdict){"kwantum.swap.outline", first, second};
    if (first == outlook->ban.swapped[0] && second == outlook->ban.swapped[1])
        return (Verdict){"kwantum.undo.swap", first, second};
    return ALLOWED;
}

static Verdict judge_spin(const Outlook *outlook, const Action *spin)
{
    Pieces both = named_pieces(spin), foreign = both & ~set_of_seat(outlook->seat);
    if (spin->piece == spin->other)
        return (Verdict){"kwantum.spin.one_piece", both};
    if (foreign)
        return (Verdict){"kwantum.spin.other_set", foreign};
    for (EACH_PIECE(piece, both)) {
        Verdict verdict = judge_loose(outlook, piece, "kwantum.flip.bonded");
        if (verdict.fault)
            return verdict;
    }
    if (same_spin(&outlook->game->table, spin->piece, spin->other))
        return (Verdict){"kwantum.spin.same_spin", both};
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

static Verdict judge_mirror(const Outlook *outlook, int piece)
{
    Verdict verdict = judge_own_loose(outlook, piece, "kwantum.flip.bonded");
    if (verdict.fault)
        return verdict;
    return (Verdict){mirror_fault(outlook->game, piece), only(piece), only(twin_of(piece))};
}

static Verdict judge_by_kind(const Outlook *outlook, const Action *move)
{
    switch (move->kind) {
    case ACTION_TURN:
        return judge_own_loose(outlook, move->piece, "kwantum.turn.bonded");
    case ACTION_STEP:
        return judge_step(outlook, move);
    case ACTION_SWAP:
        return judge_swap(outlook, move);
    case ACTION_SPIN:
        return judge_spin(outlook, move);
    default:
        return judge_mirror(outlook, move->piece);
    }
}

static Verdict judge_early_bond(const Outlook *outlook, const Action *move)
{
    Table table = outlook->game->table;
    Survey survey;
    Pieces moved = kwantum_make(outlook, move, &table);
    kwantum_survey(&outlook->game->rules, &table, &survey);
    if (survey.bonds == outlook->survey.bonds)
        return ALLOWED;
    for (EACH_PIECE(piece, moved)) {
        Pieces gained = kwantum_tied_to(&survey, TIE_BOND, only(piece)) & ~outlook->block[piece];
        if (gained)
            return (Verdict){"kwantum.move.early_bond", only(piece), gained};
    }
    g_assert_not_reached();
}

Verdict kwantum_judge_move(const Outlook *outlook, const Action *move)
{
    if (names_two(move) && move->piece > move->other)
        return (Verdict){"kwantum.move.name_order", named_pieces(move)};
    Verdict verdict = judge_by_kind(outlook, move);
    if (verdict.fault)
        return verdict;
    if (outlook->ban.flipped && flipped_pieces(move) == outlook->ban.flipped)
        return (Verdict){"kwantum.undo.flip", outlook->ban.flipped};
    return all_lie(&outlook->game->table) ? ALLOWED : judge_early_bond(outlook, move);
}

typedef struct {
    const Outlook *outlook;
    ActionVisitor visit;
    void *data;
} Walk;

static bool offer(const Walk *walk, Action move)
{
    return kwantum_judge_move(walk->outlook, &move).fault || walk->visit(&move, walk->data);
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
    for (EACH_PIECE(piece, walk->outlook->leaders))
        for (int heading = 0; heading < HEADINGS; heading++)
            if (!offer(walk, (Action){ACTION_STEP, piece, .heading = heading}))
                return false;
    return true;
}

/* The cheapest come first, since most walks only ask whether there is a move. */
bool kwantum_each_move(const Outlook *outlook, ActionVisitor visit, void *data)
{
    const Walk walk = {outlook, visit, data};
    Pieces loose = ~outlook->survey.tied[TIE_BOND];
    Pieces may_flip = all_lie(&outlook->game->table) ? loose : 0;
    return offer_each(&walk, ACTION_TURN, outlook->own & loose) &&
           offer_each(&walk, ACTION_MIRROR, outlook->own & may_flip) &&
           offer_each_two(&walk, ACTION_SPIN, set_of_seat(outlook->seat) & may_flip) &&
           offer_each_two(&walk, ACTION_SWAP, outlook->leaders) && offer_steps(&walk);
}
