#include "engine/kwantum/describe.h"

#include "engine/kwantum/field.h"
#include "engine/kwantum/kwantum.h"
#include "engine/kwantum/moves.h"
#include "engine/kwantum/names.h"
#include "engine/kwantum/score.h"
#include "engine/play.h"

/* What a move does, and why. */

typedef struct {
    const Rules *rules;
    json_t *steps;
} Story;

static json_t *tell_bond(const Rules *rules, const Effect *effect)
{
    const Pair *pair = effect->pair;
    PairScore worth = kwantum_pair_score(rules, effect->table, NULL, pair);
    const char *code = "kwantum.effect.bond";
    if (!worth.points)
        code = is_pole(effect->table->facing[worth.piece], pair->side)
                   ? "kwantum.effect.bond_mixed"
                   : "kwantum.effect.bond_neutral";
    return phrase(code, "{s:o, s:o, s:i}", "piece", kwantum_name_piece(worth.piece), "other",
                  kwantum_name_piece(worth.other), "count", worth.points);
}

static json_t *name_oppositions(const Ties *ties, Pieces turned)
{
    json_t *names = json_array();
    for (int i = 0; i < ties->pair_count; i++) {
        const Pair *pair = &ties->pairs[i];
        if (pair->tie == TIE_OPPOSITION && (pair_pieces(pair) & turned))
            json_array_append_new(names,
                                  phrase("kwantum.effect.against", "{s:o, s:o}", "piece",
                                         kwantum_name_piece(MIN(pair->from, pair->to)), "other",
                                         kwantum_name_piece(MAX(pair->from, pair->to))));
    }
    return names;
}

static json_t *phrase_for(const char *code, Pieces pieces)
{
    return phrase(code, "{s:o, s:i}", "pieces", kwantum_name_pieces(pieces), "count",
                  count_pieces(pieces));
}

static json_t *tell_repelling(const Effect *effect)
{
    Pieces standing = kwantum_tied_to(effect->cause, TIE_OPPOSITION, effect->pieces);
    if (count_pieces(effect->pieces | standing) == 2 && !standing)
        return phrase_for("kwantum.effect.repel", effect->pieces);

    bool alone = count_pieces(effect->pieces) == 1;
    json_t *said = phrase_for(alone ? "kwantum.effect.repel_by_block" : "kwantum.effect.repel_many",
                              effect->pieces);
    json_object_set_new(said, "cause",
                        alone ? kwantum_name_pieces(standing)
                              : name_oppositions(effect->cause, effect->pieces));
    return said;
}

static json_t *tell_effect(const Rules *rules, const Effect *effect)
{
    switch (effect->kind) {
    case EFFECT_BOND:
        return tell_bond(rules, effect);
    case EFFECT_REPEL:
        return tell_repelling(effect);
    case EFFECT_FREE:
        return phrase_for("kwantum.effect.free", effect->pieces);
    default:
        return phrase_for("kwantum.effect.round", effect->pieces);
    }
}

static void on_effect(const Effect *effect, void *data)
{
    const Story *story = data;
    json_array_append_new(story->steps, tell_effect(story->rules, effect));
}

static const char *sentence_code(const Action *action, Pieces partner)
{
    static const char *const CODES[ACTION_KINDS] = {
        "kwantum.tell.lay",  "kwantum.tell.turn",   "kwantum.tell.step", "kwantum.tell.swap",
        "kwantum.tell.spin", "kwantum.tell.mirror", "kwantum.tell.put",
    };
    if (action->kind == ACTION_PUT && partner)
        return "kwantum.tell.put_by_swap";
    return action->spin ? "kwantum.tell.lay_spin" : CODES[action->kind];
}

static json_t *tell_sentence(const Position *position, const Action *action)
{
    Table table = position->game->table;
    Pieces unit = position->block[action->piece];
    Pieces partner = kwantum_make(position, action, &table) & ~unit;
    json_t *sentence = kwantum_phrase_about(sentence_code(action, partner), action);
    json_object_set_new(sentence, "unit", kwantum_name_unit(unit));
    if (partner && !flipped_pieces(action))
        json_object_set_new(sentence, "partner", kwantum_name_unit(partner));
    return sentence;
}

static json_t *warn(const Status *before, const Status *after)
{
    json_t *warnings = json_array();
    int mover = before->on_turn - 1, opponent = 1 - mover;
    int given = after->score[opponent] - before->score[opponent];
    if (given > 0)
        json_array_append_new(warnings, phrase("kwantum.warning.gives", "{s:i}", "count", given));
    if (!after->on_turn)
        json_array_append_new(warnings,
                              phrase("kwantum.warning.ends", "{s:i, s:i}", "yours",
                                     after->score[mover], "theirs", after->score[opponent]));
    return warnings;
}

json_t *kwantum_describe_move(const View *before, const Move *move)
{
    const KwantumView *view = kwantum_view(before);
    Action action = action_of(move);
    Story story = {&view->game.rules, json_array()};
    Position position;
    Kwantum after;
    kwantum_position(&view->game, &position);
    kwantum_play(&position, &action, &after, &(Listener){on_effect, &story});

    Status was = kwantum_status(&view->game), now = kwantum_status(&after);
    return json_pack("{s:o, s:i, s:o, s:o, s:o}", "sentence", tell_sentence(&position, &action),
                     "points", now.score[position.seat - 1] - was.score[position.seat - 1], "steps",
                     story.steps, "account", kwantum_score_account(&view->game, &after), "warnings",
                     viewer_is_on_turn(view) ? warn(&was, &now) : json_array());
}

/* The position in words: the hand, what this turn allows, the score item by item, and examples. */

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

static const char *turn_code(const Position *position)
{
    const Kwantum *game = position->game;
    if (game->finishing)
        return kwantum_find_bonding_put(position, NULL) ? "kwantum.note.finish_by_bond"
                                                        : "kwantum.note.finish_by_pull";
    if (all_lie(&game->table))
        return game->rules.field == FIELD_CLOSED ? "kwantum.note.closed" : "kwantum.note.moves";
    if (game->rules.variant == VARIANT_DOMINO)
        return "kwantum.note.domino";
    return game->rules.start == START_LAYDOWN ? "kwantum.note.laydown" : "kwantum.note.straight";
}

static void note_turn(json_t *notes, const Position *position)
{
    const Kwantum *game = position->game;
    note(notes, turn_code(position));
    if ((set_of_seat(position->seat) & ~game->table.laid) && !kwantum_has_proper_lay(position))
        note(notes, "kwantum.note.any_lay");
    if (is_framed(&game->rules, &game->table) && !all_lie(&game->table))
        json_array_append_new(notes, phrase("kwantum.note.frame", "{s:o}", "frame",
                                            kwantum_name_frame(&game->rules)));
    int left = game->rules.quiet_limit - game->quiet;
    if (left <= QUIET_NOTICE && (game->quiet || all_lie(&game->table)))
        json_array_append_new(notes, phrase("kwantum.note.quiet", "{s:i}", "count", left));
}

static json_t *describe_notes(const KwantumView *view, const Position *position)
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
    note_turn(notes, position);
    return notes;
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
    Position position;
    kwantum_position(&seen->game, &position);
    if (viewer_is_on_turn(seen))
        kwantum_each_action(&position, add_example, &examples);
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "hand", describe_hand(seen), "notes",
                     describe_notes(seen, &position), "items", kwantum_score_items(&seen->game),
                     "scoring", kwantum_score_key(&seen->game.rules), "examples", examples.list,
                     "legend", phrase("kwantum.legend", NULL));
}
