/* What a turn allows, what a move does, whose turn is next, and the end. */
#include "engine/kwantum/moves.h"

G_STATIC_ASSERT(sizeof(Action) == 16); /* no padding, so equal moves are equal bytes */

static Pieces moved_by(const Kwantum *game, int seat)
{
    Pieces by_spin = seat == 1 ? ~game->table.black : game->table.black;
    return game->table.laid & (moves_by_spin(&game->rules) ? by_spin : set_of_seat(seat));
}

static void take_seat(Outlook *outlook, int seat, Ban ban)
{
    const Kwantum *game = outlook->game;
    Pieces black = game->table.black;
    outlook->seat = seat;
    outlook->ban = ban;
    outlook->own = moved_by(game, seat);
    outlook->leaders = 0;
    for (EACH_PIECE(piece, outlook->own)) {
        Pieces block = outlook->block[piece];
        if (!(block & black) || !(block & ~black))
            outlook->leaders |= only(first_piece(block));
    }
}

void kwantum_outlook(const Kwantum *game, Outlook *outlook)
{
    outlook->game = game;
    kwantum_survey(&game->rules, &game->table, &outlook->survey);
    kwantum_blocks(&outlook->survey, outlook->block);
    take_seat(outlook, game->on_turn, game->ban);
}

/* While this holds there are no other moves, and no effects. */
static bool only_lays(const Kwantum *game)
{
    return game->rules.variant == VARIANT_DOMINO ||
           (game->rules.start == START_LAYDOWN && !all_lie(&game->table));
}

static bool each_ordinary(const Outlook *outlook, ActionVisitor visit, void *data)
{
    return kwantum_each_lay(outlook, visit, data) &&
           (only_lays(outlook->game) || kwantum_each_move(outlook, visit, data));
}

bool kwantum_each_action(const Outlook *outlook, ActionVisitor visit, void *data)
{
    if (!outlook->seat)
        return true;
    return outlook->game->finishing ? kwantum_each_put(outlook, visit, data)
                                    : each_ordinary(outlook, visit, data);
}

Verdict kwantum_judge(const Outlook *outlook, const Action *action)
{
    const Kwantum *game = outlook->game;
    if (game->finishing)
        return action->kind == ACTION_PUT ? kwantum_judge_put(outlook, action)
                                          : (Verdict){"kwantum.phase.only_puts"};
    if (action->kind == ACTION_LAY)
        return kwantum_judge_lay(outlook, action);
    if (only_lays(game))
        return (Verdict){game->rules.variant == VARIANT_DOMINO ? "kwantum.phase.domino"
                                                               : "kwantum.phase.laydown"};
    if (action->kind == ACTION_PUT)
        return (Verdict){"kwantum.phase.no_put"};
    if (flipped_pieces(action) && !all_lie(&game->table))
        return (Verdict){"kwantum.phase.no_flip"};
    return kwantum_judge_move(outlook, action);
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

static Pieces make_put(const Outlook *outlook, const Action *put, Table *table)
{
    Pieces unit = outlook->block[put->piece];
    int there = piece_at(table, field_of(&outlook->game->rules, put->piece) & ~unit, put->square);
    table->facing[put->piece] = put->facing;
    return trade_places(table, unit, there == NO_PIECE ? 0 : outlook->block[there],
                        square_minus(put->square, table->at[put->piece]));
}

Pieces kwantum_make(const Outlook *outlook, const Action *action, Table *table)
{
    Pieces unit = outlook->block[action->piece];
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
        kwantum_same_outline(table, unit, outlook->block[action->other], &offset);
        return trade_places(table, unit, outlook->block[action->other], offset);
    case ACTION_PUT:
        return make_put(outlook, action, table);
    default:
        table->black ^= flipped_pieces(action);
        return flipped_pieces(action);
    }
}

static Ban ban_after(const Outlook *outlook, const Action *action)
{
    Pieces unit = outlook->block[action->piece];
    if (action->kind == ACTION_STEP)
        return (Ban){.stepped = unit, .heading = (action->heading + HEADINGS / 2) % HEADINGS};
    if (action->kind == ACTION_SWAP)
        return (Ban){.swapped = {unit, outlook->block[action->other]}};
    return (Ban){.flipped = flipped_pieces(action)};
}

void kwantum_end(Kwantum *game, Ending ending)
{
    game->ending = ending;
    game->on_turn = 0;
    game->finishing = false;
    game->ban = (Ban){0};
}

static bool can_move(Outlook *outlook, int seat, Ban ban)
{
    take_seat(outlook, seat, ban);
    return !each_ordinary(outlook, take_first, NULL);
}

/* `outlook` has the game and its survey. */
static void offer_turn(Kwantum *game, Outlook *outlook, int seat, Ban ban)
{
    kwantum_blocks(&outlook->survey, outlook->block);
    if (!can_move(outlook, seat, ban) && !can_move(outlook, other_seat(seat), (Ban){0})) {
        kwantum_end(game,
                    game->rules.variant == VARIANT_DOMINO ? ENDING_ALL_LAID : ENDING_NO_MOVES);
        return;
    }
    game->on_turn = outlook->seat;
    game->ban = outlook->ban;
    game->finishing =
        all_lie(&game->table) && !can_move(outlook, other_seat(game->on_turn), (Ban){0});
}

void kwantum_begin(Kwantum *game, int seat)
{
    Outlook outlook;
    kwantum_outlook(game, &outlook);
    offer_turn(game, &outlook, seat, (Ban){0});
}

/* All of a move but for giving the next turn. Leaves the survey of the new table in `survey`. */
static void carry_out(const Outlook *outlook, const Action *action, Kwantum *after, Survey *survey,
                      const Listener *listener)
{
    memcpy(after, outlook->game, sizeof *after);
    after->moves++;
    kwantum_make(outlook, action, &after->table);
    kwantum_survey(&after->rules, &after->table, survey);
    if (action->kind == ACTION_PUT && survey->bonds == outlook->survey.bonds) {
        kwantum_end(after, ENDING_LAST_PUT);
        return;
    }
    if (listener)
        kwantum_report_bonds(&after->table, &outlook->survey, survey, listener);
    if (!only_lays(outlook->game))
        kwantum_run_effects(&after->rules, &after->table, survey, listener);

    bool quiet = action->kind != ACTION_LAY && survey->bonds == outlook->survey.bonds;
    after->quiet = quiet ? after->quiet + 1 : 0;
    if (after->quiet >= after->rules.quiet_limit)
        kwantum_end(after, ENDING_QUIET);
}

void kwantum_play(const Outlook *outlook, const Action *action, Kwantum *after,
                  const Listener *listener)
{
    Outlook next;
    next.game = after;
    carry_out(outlook, action, after, &next.survey, listener);
    if (!after->ending)
        offer_turn(after, &next, other_seat(outlook->seat), ban_after(outlook, action));
}

Glance kwantum_glance(const Outlook *outlook, const Action *action)
{
    Kwantum after;
    Survey survey;
    int score[2];
    carry_out(outlook, action, &after, &survey, NULL);
    kwantum_score(&after.rules, &after.table, &survey, score);
    int seat = outlook->seat;
    return (Glance){score[seat - 1] - score[other_seat(seat) - 1],
                    ALL_PIECES & ~survey.tied[TIE_BOND],
                    moved_by(&after, seat) | (set_of_seat(seat) & ~after.table.laid), after.ending};
}

Status kwantum_status(const Kwantum *game)
{
    Status status = {.seats = 2, .turn = game->moves + 1, .on_turn = game->on_turn};
    Survey survey;
    kwantum_survey(&game->rules, &game->table, &survey);
    kwantum_score(&game->rules, &game->table, &survey, status.score);
    for (int i = 0; i < 2 && game->ending; i++) {
        status.left[i] = game->leaver == i + 1;
        bool loses = game->leaver ? status.left[i] : status.score[i] < status.score[1 - i];
        status.place[i] = loses ? 2 : 1;
    }
    return status;
}
