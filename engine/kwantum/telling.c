/* What a move does, and why. */
#include "engine/kwantum/telling.h"

#include "engine/kwantum/names.h"

typedef struct {
    const Rules *rules;
    json_t *steps;
} Story;

static json_t *tell_bond(const Rules *rules, const Effect *effect)
{
    const Pair *pair = effect->pair;
    Worth worth = kwantum_worth(rules, effect->table, pair);
    const char *code = "kwantum.effect.bond";
    if (!worth.points)
        code = is_pole(effect->table->facing[worth.piece], pair->side)
                   ? "kwantum.effect.bond_mixed"
                   : "kwantum.effect.bond_neutral";
    return phrase(code, "{s:o, s:o, s:i}", "piece", kwantum_name_piece(worth.piece), "other",
                  kwantum_name_piece(worth.other), "count", worth.points);
}

static json_t *name_oppositions(const Survey *survey, Pieces turned)
{
    json_t *names = json_array();
    for (int i = 0; i < survey->pair_count; i++) {
        const Pair *pair = &survey->pairs[i];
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

static void hear(const Effect *effect, void *data)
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

static json_t *tell_sentence(const Outlook *outlook, const Action *action)
{
    Table table = outlook->game->table;
    Pieces unit = outlook->block[action->piece];
    Pieces partner = kwantum_make(outlook, action, &table) & ~unit;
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

json_t *kwantum_tell_move(const View *before, const Move *move)
{
    const KwantumView *view = kwantum_view(before);
    Action action = action_of(move);
    Story story = {&view->game.rules, json_array()};
    Outlook outlook;
    Kwantum after;
    kwantum_outlook(&view->game, &outlook);
    kwantum_play(&outlook, &action, &after, &(Listener){hear, &story});

    Status was = kwantum_status(&view->game), now = kwantum_status(&after);
    return json_pack("{s:o, s:i, s:o, s:o}", "sentence", tell_sentence(&outlook, &action), "points",
                     now.score[outlook.seat - 1] - was.score[outlook.seat - 1], "steps",
                     story.steps, "warnings",
                     viewer_is_on_turn(view) ? warn(&was, &now) : json_array());
}
