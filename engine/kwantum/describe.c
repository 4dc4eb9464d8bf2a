/* The position in words: the hand, what this turn allows, the score item by item, and examples. */
#include "engine/kwantum/field.h"
#include "engine/kwantum/kwantum.h"
#include "engine/kwantum/moves.h"
#include "engine/kwantum/names.h"
#include "engine/kwantum/telling.h"
#include "engine/play.h"

enum { QUIET_NOTICE = 10 }; /* the quiet count is mentioned when this few turns are left */

static json_t *describe_hand(const KwantumView *view)
{
    json_t *hand = json_array();
    for (EACH_PIECE(piece, view->seat ? set_of_seat(view->seat) & ~view->game.table.laid : 0))
        json_array_append_new(hand,
                              json_pack("{s:n, s:o}", "label", "name", kwantum_name_piece(piece)));
    return hand;
}

static void note(json_t *notes, const char *code)
{
    json_array_append_new(notes, phrase(code, NULL));
}

static const char *role_code(const Rules *rules, int seat)
{
    bool first = seat == 1;
    if (rules->variant == VARIANT_DOMINO)
        return first ? "kwantum.role.lays_yellow" : "kwantum.role.lays_purple";
    if (rules->variant == VARIANT_SPINFIELD)
        return first ? "kwantum.role.white" : "kwantum.role.black";
    if (moves_by_spin(rules))
        return first ? "kwantum.role.white_for_yellow" : "kwantum.role.black_for_purple";
    return first ? "kwantum.role.yellow" : "kwantum.role.purple";
}

static const char *turn_code(const Outlook *outlook)
{
    const Kwantum *game = outlook->game;
    if (game->finishing)
        return kwantum_find_bonding_put(outlook, NULL) ? "kwantum.note.finish_by_bond"
                                                       : "kwantum.note.finish_by_pull";
    if (all_lie(&game->table))
        return game->rules.field == FIELD_CLOSED ? "kwantum.note.closed" : "kwantum.note.moves";
    if (game->rules.variant == VARIANT_DOMINO)
        return "kwantum.note.domino";
    return game->rules.start == START_LAYDOWN ? "kwantum.note.laydown" : "kwantum.note.straight";
}

static void note_turn(json_t *notes, const Outlook *outlook)
{
    const Kwantum *game = outlook->game;
    note(notes, turn_code(outlook));
    if ((set_of_seat(outlook->seat) & ~game->table.laid) && !kwantum_has_proper_lay(outlook))
        note(notes, "kwantum.note.any_lay");
    if (is_framed(&game->rules, &game->table) && !all_lie(&game->table))
        json_array_append_new(notes, phrase("kwantum.note.frame", "{s:o}", "frame",
                                            kwantum_name_frame(&game->rules)));
    int left = game->rules.quiet_limit - game->quiet;
    if (left <= QUIET_NOTICE && (game->quiet || all_lie(&game->table)))
        json_array_append_new(notes, phrase("kwantum.note.quiet", "{s:i}", "count", left));
}

static json_t *describe_notes(const KwantumView *view, const Outlook *outlook)
{
    static const char *const ENDINGS[] = {
        [ENDING_ALL_LAID] = "kwantum.ending.all_laid",
        [ENDING_NO_MOVES] = "kwantum.ending.no_moves",
        [ENDING_LAST_PUT] = "kwantum.ending.last_put",
        [ENDING_QUIET] = "kwantum.ending.quiet",
        [ENDING_AGREED] = "kwantum.ending.agreed",
        [ENDING_LEFT] = "kwantum.ending.left",
    };
    json_t *notes = json_array();
    if (view->game.ending) {
        note(notes, ENDINGS[view->game.ending]);
        return notes;
    }
    if (view->seat)
        note(notes, role_code(&view->game.rules, view->seat));
    note_turn(notes, outlook);
    return notes;
}

static void add_items(json_t *items, const Outlook *outlook, int seat, Tie tie)
{
    static const char *const REASONS[TIES] = {NULL, "kwantum.item.mass", "kwantum.item.attraction",
                                              "kwantum.item.opposition"};
    for (int i = 0; i < outlook->survey.pair_count; i++) {
        const Pair *pair = &outlook->survey.pairs[i];
        Worth worth = kwantum_worth(&outlook->game->rules, &outlook->game->table, pair);
        if (pair->tie != tie || worth.seat != seat || !worth.points)
            continue;
        json_t *reason =
            phrase(REASONS[tie], "{s:o, s:o}", "piece", kwantum_name_piece(worth.piece), "other",
                   kwantum_name_piece(worth.other));
        json_array_append_new(items, json_pack("{s:i, s:i, s:o}", "seat", seat, "points",
                                               worth.points, "reason", reason));
    }
}

static json_t *describe_items(const Outlook *outlook)
{
    json_t *items = json_array();
    for (int seat = 1; seat <= 2; seat++)
        for (Tie tie = TIE_BOND; tie < TIES; tie++)
            add_items(items, outlook, seat, tie);
    return items;
}

typedef struct {
    const View *view;
    unsigned kinds_shown;
    json_t *list;
} Examples;

static bool add_example(const Action *action, void *data)
{
    Examples *examples = data;
    if (examples->kinds_shown >> action->kind & 1)
        return true;
    examples->kinds_shown |= 1U << action->kind;
    Move move = move_of(action);
    json_array_append_new(examples->list, json_pack("{s:o, s:o}", "typed",
                                                    move_typed(&KWANTUM, examples->view, &move),
                                                    "means", kwantum_name_action(action)));
    return true;
}

json_t *kwantum_describe(const View *view)
{
    const KwantumView *seen = kwantum_view(view);
    Examples examples = {view, .list = json_array()};
    Outlook outlook;
    kwantum_outlook(&seen->game, &outlook);
    if (viewer_is_on_turn(seen))
        kwantum_each_action(&outlook, add_example, &examples);
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "hand", describe_hand(seen), "notes",
                     describe_notes(seen, &outlook), "items", describe_items(&outlook), "examples",
                     examples.list, "legend", phrase("kwantum.legend", NULL));
}
