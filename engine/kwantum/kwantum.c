#include "engine/kwantum/kwantum.h"

#include "engine/kwantum/bots.h"
#include "engine/kwantum/describe.h"
#include "engine/kwantum/draft.h"
#include "engine/kwantum/draw.h"
#include "engine/kwantum/motion.h"
#include "engine/kwantum/names.h"
#include "engine/kwantum/prose.h"
#include "engine/kwantum/setup.h"
#include "engine/kwantum/text.h"
#include "engine/kwantum/typed_move.h"
#include "engine/kwantum/vocabulary.h"

static bool start(State *state, const Setup *setup, GError **error)
{
    return kwantum_start((Kwantum *)state, setup, error);
}

static bool check_running(const Kwantum *game, GError **error)
{
    return !game->ending || refuse(error, REFUSED_TOO_LATE, "kwantum.over", NULL);
}

static bool check_action(const Position *position, int seat, const Action *action, GError **error)
{
    if (!check_running(position->game, error))
        return false;
    if (seat != position->seat)
        return refuse(error, REFUSED_TOO_LATE, "kwantum.not_on_turn", NULL);
    return kwantum_allows(&position->game->rules, kwantum_judge(position, action), error);
}

static bool apply_move(Kwantum *game, int seat, Action action, GError **error)
{
    const Kwantum before = *game;
    Position position;
    kwantum_position(&before, &position);
    if (!check_action(&position, seat, &action, error))
        return false;
    kwantum_play(&position, &action, game, NULL);
    return true;
}

static bool apply(State *state, const Event *event, GError **error)
{
    Kwantum *game = (Kwantum *)state;
    if (event->kind == EVENT_MOVE)
        return apply_move(game, event->seat, action_of(&event->move), error);
    if (!check_running(game, error))
        return false;
    if (event->kind == EVENT_LEAVE) {
        if (event->seat != 1 && event->seat != 2)
            return refuse(error, REFUSED_BY_RULES, "kwantum.not_playing", NULL);
        game->leaver = event->seat;
    }
    kwantum_end(game, event->kind == EVENT_LEAVE ? ENDING_LEFT : ENDING_AGREED);
    return true;
}

static Status status(const State *state)
{
    return kwantum_status((const Kwantum *)state);
}

static void view_of(const State *state, int seat, View *view)
{
    KwantumView *seen = (KwantumView *)view;
    memcpy(&seen->game, state, sizeof seen->game);
    seen->seat = seat == 1 || seat == 2 ? seat : 0;
}

static void sample(const View *view, Rng *rng, State *state)
{
    memcpy(state, &kwantum_view(view)->game, sizeof(Kwantum));
}

typedef struct {
    MoveVisitor visit;
    void *data;
} Walk;

static bool visit_as_move(const Action *action, void *data)
{
    const Walk *walk = data;
    Move move = move_of(action);
    return walk->visit(&move, walk->data);
}

static bool each_move(const View *view, MoveVisitor visit, void *data)
{
    Position position;
    kwantum_position(&kwantum_view(view)->game, &position);
    if (viewer_is_on_turn(kwantum_view(view)))
        kwantum_each_action(&position, visit_as_move, &(Walk){visit, data});
    return true;
}

static bool check_move(const View *view, const Move *move, GError **error)
{
    Action action = action_of(move);
    Position position;
    kwantum_position(&kwantum_view(view)->game, &position);
    return check_action(&position, kwantum_view(view)->seat, &action, error);
}

static bool parse_move(const char *canonical, Move *move, GError **error)
{
    Action action;
    if (!kwantum_parse_action(canonical, &action))
        return refuse(error, REFUSED_UNREADABLE, "kwantum.not_canonical", NULL);
    *move = move_of(&action);
    return true;
}

static void write_move(const Move *move, MoveText text, GString *out)
{
    Action action = action_of(move);
    kwantum_write_action(&action, out);
}

static void write_position(const View *view, GString *out)
{
    kwantum_write_table(&kwantum_view(view)->game.table, out);
}

/* Nothing is dealt: what has not been laid follows from the position. */
static bool write_hand(const View *view, GString *out)
{
    return false;
}

static bool read_move(const View *view, const char *line, Move *move, GError **error)
{
    Action action;
    if (!kwantum_read_action(kwantum_view(view), line, &action, error))
        return false;
    *move = move_of(&action);
    return true;
}

static bool leaves_a_word(const View *view, const char *line)
{
    return kwantum_leaves_a_word(kwantum_view(view), line);
}

static void write_typed(const View *view, const Move *move, Language language, GString *out)
{
    Action action = action_of(move);
    kwantum_write_typed(&action, language, out);
}

static json_t *name_move(const Move *move, MoveText text)
{
    Action action = action_of(move);
    return kwantum_name_action(&action);
}

static const char *name_ending(const View *view)
{
    static const char *const NAMES[] = {
        [ENDING_ALL_LAID] = "all_laid", [ENDING_NO_MOVES] = "no_moves",
        [ENDING_LAST_PUT] = "last_put", [ENDING_QUIET] = "quiet",
        [ENDING_AGREED] = "agreed",     [ENDING_LEFT] = "left",
    };
    return NAMES[kwantum_view(view)->game.ending];
}

const GameKind KWANTUM = {
    .name = "kwantum",
    .rules_version = 2,
    .min_seats = 2,
    .max_seats = 2,
    .traits = GAME_ENDS_BY_AGREEMENT | GAME_MATCH_ON_POINTS,
    .options = KWANTUM_OPTIONS,
    .presets = KWANTUM_PRESETS,
    .bots = KWANTUM_BOTS,
    .state_size = sizeof(Kwantum),
    .view_size = sizeof(KwantumView),
    .start = start,
    .apply = apply,
    .status = status,
    .view = view_of,
    .sample = sample,
    .each_move = each_move,
    .check_move = check_move,
    .parse_move = parse_move,
    .write_move = write_move,
    .write_position = write_position,
    .write_hand = write_hand,
    .read_move = read_move,
    .leaves_a_word = leaves_a_word,
    .is_move_word = kwantum_is_move_word,
    .fit_moves = kwantum_fit_moves,
    .write_typed = write_typed,
    .name_move = name_move,
    .describe_move = kwantum_describe_move,
    .describe = kwantum_describe,
    .write_diagram = kwantum_write_diagram,
    .draw = kwantum_draw,
    .guide = kwantum_guide,
    .look_ahead = kwantum_look_ahead,
    .film = kwantum_film,
    .review = kwantum_review,
    .draw_set = kwantum_draw_set,
    .is_for_learning = kwantum_is_domino,
    .describe_older_rules = kwantum_describe_older_rules,
    .describe_bias = kwantum_describe_bias,
    .name_ending = name_ending,
};
