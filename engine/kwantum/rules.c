/* What a turn allows, what a move does, whose turn is next, and the end. */
#include "engine/kwantum/moves.h"

G_STATIC_ASSERT(sizeof(Action) == 16); /* no padding, so equal moves are equal bytes */

static Pieces moved_by(const Kwantum *game, int seat)
{
    Pieces by_spin = seat == 1 ? ~game->table.black : game->table.black;
    return game->table.laid & (moves_by_spin(&game->rules) ? by_spin : set_of_seat(seat));
}

static void take_seat(Position *position, int seat, Ban ban)
{
    const Kwantum *game = position->game;
    Pieces black = game->table.black;
    position->seat = seat;
    position->ban = ban;
    position->own = moved_by(game, seat);
    position->leaders = 0;
    for (EACH_PIECE(piece, position->own)) {
        Pieces block = position->block[piece];
        if (!(block & black) || !(block & ~black))
            position->leaders |= only(first_piece(block));
    }
}

void kwantum_position(const Kwantum *game, Position *position)
{
    position->game = game;
    kwantum_find_ties(&game->rules, &game->table, &position->ties);
    kwantum_blocks(&position->ties, position->block);
    take_seat(position, game->on_turn, game->ban);
}

/* While this holds there are no other moves, and no effects. */
static bool only_lays(const Kwantum *game)
{
    return game->rules.variant == VARIANT_DOMINO ||
           (game->rules.start == START_LAYDOWN && !all_lie(&game->table));
}

static bool each_ordinary(const Position *position, ActionVisitor visit, void *data)
{
    return kwantum_each_lay(position, visit, data) &&
           (only_lays(position->game) || kwantum_each_move(position, visit, data));
}

bool kwantum_each_action(const Position *position, ActionVisitor visit, void *data)
{
    if (!position->seat)
        return true;
    return position->game->finishing ? kwantum_each_put(position, visit, data)
                                     : each_ordinary(position, visit, data);
}

Legality kwantum_judge(const Position *position, const Action *action)
{
    const Kwantum *game = position->game;
    if (game->finishing)
        return action->kind == ACTION_PUT ? kwantum_judge_put(position, action)
                                          : (Legality){"kwantum.phase.only_puts"};
    if (action->kind == ACTION_LAY)
        return kwantum_judge_lay(position, action);
    if (only_lays(game))
        return (Legality){game->rules.variant == VARIANT_DOMINO ? "kwantum.phase.domino"
                                                                : "kwantum.phase.laydown"};
    if (action->kind == ACTION_PUT)
        return (Legality){"kwantum.phase.no_put"};
    if (flipped_pieces(action) && !all_lie(&game->table))
        return (Legality){"kwantum.phase.no_flip"};
    return kwantum_judge_move(position, action);
}

static Pieces make_lay(const Action *lay, Table *table)
{
    table->at[lay->piece] = lay->square;
    table->facing[lay->piece] = lay->facing;
    table->laid |= only(lay->piece);
    if (is_laid_black(lay))
        table->black |= only(lay->piece);
    return only(lay->piece);
}

/* `second` may be empty. */
static Pieces trade_places(Table *table, Pieces first, Pieces second, Square offset)
{
    shift_pieces(table, first, offset);
    shift_pieces(table, second, square_minus((Square){0}, offset));
    return first | second;
}

static Pieces make_put(const Position *position, const Action *put, Table *table)
{
    Pieces unit = position->block[put->piece];
    int there = piece_at(table, field_of(&position->game->rules, put->piece) & ~unit, put->square);
    table->facing[put->piece] = put->facing;
    return trade_places(table, unit, there == NO_PIECE ? 0 : position->block[there],
                        square_minus(put->square, table->at[put->piece]));
}

Pieces kwantum_make(const Position *position, const Action *action, Table *table)
{
    Pieces unit = position->block[action->piece];
    Square offset = {0};
    switch (action->kind) {
    case ACTION_LAY:
        return make_lay(action, table);
    case ACTION_TURN:
        turn_pieces(table, unit);
        return unit;
    case ACTION_STEP:
        shift_pieces(table, unit, heading_offset(action->heading));
        return unit;
    case ACTION_SWAP:
        kwantum_same_outline(table, unit, position->block[action->other], &offset);
        return trade_places(table, unit, position->block[action->other], offset);
    case ACTION_PUT:
        return make_put(position, action, table);
    default:
        table->black ^= flipped_pieces(action);
        return flipped_pieces(action);
    }
}

static Ban ban_after(const Position *position, const Action *action)
{
    Pieces unit = position->block[action->piece];
    if (action->kind == ACTION_STEP)
        return (Ban){.stepped = unit, .heading = (action->heading + HEADINGS / 2) % HEADINGS};
    if (action->kind == ACTION_SWAP)
        return (Ban){.swapped = {unit, position->block[action->other]}};
    return (Ban){.flipped = flipped_pieces(action)};
}

void kwantum_end(Kwantum *game, Ending ending)
{
    game->ending = ending;
    game->on_turn = 0;
    game->finishing = false;
    game->ban = (Ban){0};
}

static bool can_move(Position *position, int seat, Ban ban)
{
    take_seat(position, seat, ban);
    return !each_ordinary(position, take_first, NULL);
}

/* Whether the other player's turn is a finishing turn, once all twelve lie. Version 1 waits until
 * `seat` can't even move a block. */
static bool has_finished(Position *position, int seat)
{
    if (position->game->rules.version == 1)
        return !can_move(position, seat, (Ban){0});
    return !(moved_by(position->game, seat) & ~position->ties.tied[TIE_BOND]);
}

/* `position` has the game and its ties. */
static void offer_turn(Kwantum *game, Position *position, int seat, Ban ban)
{
    kwantum_blocks(&position->ties, position->block);
    if (!can_move(position, seat, ban) && !can_move(position, other_seat(seat), (Ban){0})) {
        kwantum_end(game,
                    game->rules.variant == VARIANT_DOMINO ? ENDING_ALL_LAID : ENDING_NO_MOVES);
        return;
    }
    game->on_turn = position->seat;
    game->ban = position->ban;
    game->finishing = all_lie(&game->table) && has_finished(position, other_seat(game->on_turn));
}

void kwantum_begin(Kwantum *game, int seat)
{
    Position position;
    kwantum_position(game, &position);
    offer_turn(game, &position, seat, (Ban){0});
}

/* All of a move but for giving the next turn. Leaves the ties of the new table in `ties`. */
static void carry_out(const Position *position, const Action *action, Kwantum *after, Ties *ties,
                      const Listener *listener)
{
    memcpy(after, position->game, sizeof *after);
    after->moves++;
    kwantum_make(position, action, &after->table);
    kwantum_find_ties(&after->rules, &after->table, ties);
    if (action->kind == ACTION_PUT && ties->bonds == position->ties.bonds) {
        kwantum_end(after, ENDING_LAST_PUT);
        return;
    }
    if (listener)
        kwantum_report_bonds(&after->table, &position->ties, ties, listener);
    if (!only_lays(position->game))
        kwantum_run_effects(&after->rules, &after->table, ties, listener);

    bool quiet = action->kind != ACTION_LAY && ties->bonds == position->ties.bonds;
    after->quiet = quiet ? after->quiet + 1 : 0;
    if (after->quiet >= after->rules.quiet_limit)
        kwantum_end(after, ENDING_QUIET);
}

static void advance(const Position *position, const Action *action, Kwantum *after, Position *next,
                    const Listener *listener)
{
    next->game = after;
    carry_out(position, action, after, &next->ties, listener);
    if (!after->ending)
        offer_turn(after, next, other_seat(position->seat), ban_after(position, action));
}

void kwantum_play(const Position *position, const Action *action, Kwantum *after,
                  const Listener *listener)
{
    Position next;
    advance(position, action, after, &next, listener);
}

void kwantum_advance(const Position *position, const Action *action, Kwantum *after, Position *next)
{
    advance(position, action, after, next, NULL);
    if (!after->ending && next->seat != after->on_turn) /* has_finished tried the other seat */
        take_seat(next, after->on_turn, after->ban);
}

MoveOutcome kwantum_outcome(const Position *position, const Action *action)
{
    Kwantum after;
    Ties ties;
    int score[2];
    carry_out(position, action, &after, &ties, NULL);
    kwantum_score(&after.rules, &after.table, &ties, score);
    int seat = position->seat;
    return (MoveOutcome){
        score[seat - 1] - score[other_seat(seat) - 1], ALL_PIECES & ~ties.tied[TIE_BOND],
        moved_by(&after, seat) | (set_of_seat(seat) & ~after.table.laid), after.ending};
}

Status kwantum_status(const Kwantum *game)
{
    Status status = {.seats = 2, .turn = game->moves + 1, .on_turn = game->on_turn};
    Ties ties;
    kwantum_find_ties(&game->rules, &game->table, &ties);
    kwantum_score(&game->rules, &game->table, &ties, status.score);
    for (int i = 0; i < 2 && game->ending; i++) {
        status.left[i] = game->leaver == i + 1;
        bool loses = game->leaver ? status.left[i] : status.score[i] < status.score[1 - i];
        status.place[i] = loses ? 2 : 1;
    }
    return status;
}

static uint64_t with_bytes(uint64_t key, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof key) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, MIN(sizeof word, size - at));
        key = rng_next(&(Rng){key ^ word});
    }
    return key;
}

uint64_t kwantum_key(const Kwantum *game)
{
    uint64_t key =
        with_bytes((uint64_t)game->quiet << 2 | game->on_turn, &game->table, sizeof game->table);
    return with_bytes(key, &game->ban, sizeof game->ban);
}
