#include "engine/qwirkle/qwirkle.h"

#include "engine/qwirkle/bots.h"
#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/master.h"
#include "engine/qwirkle/motion.h"
#include "engine/qwirkle/presentation.h"
#include "engine/qwirkle/prose.h"

static const OptionSpec OPTIONS[] = {
    {"hands", "secret|open", "secret", .not_by_post = true},
    {0},
};

static bool start(State *state, const Setup *setup, GError **error)
{
    bool open_hands = g_str_equal(setup_option(setup, "hands"), "open");
    qwirkle_start((QwirkleState *)state, setup->seats, setup->seed, open_hands);
    return true;
}

static bool check_playing(const Common *common, int seat, GError **error)
{
    if (!common->on_turn)
        return refuse(error, REFUSED_TOO_LATE, "qwirkle.over", NULL);
    if (seat < 1 || seat > common->seats || common->left[seat - 1])
        return refuse(error, REFUSED_BY_RULES, "qwirkle.not_playing", NULL);
    return true;
}

static bool check_turn(const Common *common, int seat, const Hand *hand, const Turn *turn,
                       Legality *legality, GError **error)
{
    if (seat != common->on_turn)
        return refuse(error, REFUSED_TOO_LATE, "qwirkle.not_on_turn", NULL);
    return qwirkle_judge(common, hand, turn, legality) ||
           qwirkle_refuse(common, hand, turn, legality, error);
}

static bool apply_move(QwirkleState *state, int seat, const Move *move, GError **error)
{
    Turn turn = turn_from_move(move);
    Legality legality;
    if (!check_turn(&state->common, seat, &state->hands[seat - 1], &turn, &legality, error))
        return false;
    qwirkle_play(state, &turn, qwirkle_rows_points(&legality.rows));
    return true;
}

static bool apply(State *any, const Event *event, GError **error)
{
    QwirkleState *state = (QwirkleState *)any;
    if (event->kind == EVENT_AGREE)
        return refuse(error, REFUSED_BY_RULES, "qwirkle.no_agreement", NULL);
    if (!check_playing(&state->common, event->seat, error))
        return false;
    if (event->kind == EVENT_MOVE)
        return apply_move(state, event->seat, &event->move, error);
    qwirkle_leave(state, event->seat);
    return true;
}

static bool check_move(const View *any, const Move *move, GError **error)
{
    const QwirkleView *view = qwirkle_seen(any);
    Turn turn = turn_from_move(move);
    Legality legality;
    return check_playing(&view->common, view->seat, error) &&
           check_turn(&view->common, view->seat, &view->hand, &turn, &legality, error);
}

static int place_of(const Common *common, int index)
{
    int place = 1;
    for (int other = 0; other < common->seats; other++)
        place += !common->left[other] &&
                 (common->left[index] || common->score[other] > common->score[index]);
    return place;
}

static Status status(const State *any)
{
    const QwirkleState *state = (const QwirkleState *)any;
    const Common *common = &state->common;
    Status now = {common->seats, common->turn, common->on_turn};
    for (int i = 0; i < common->seats; i++) {
        now.score[i] = common->score[i];
        now.left[i] = common->left[i];
        now.place[i] = common->on_turn ? 0 : place_of(common, i);
    }
    now.forced = now.on_turn && qwirkle_must_pass(common, &state->hands[now.on_turn - 1]);
    return now;
}

static void view_of(const State *any, int seat, View *seen)
{
    const QwirkleState *state = (const QwirkleState *)any;
    QwirkleView *view = (QwirkleView *)seen;
    bool seated = seat >= 1 && seat <= state->common.seats;
    common_copy(&view->common, &state->common);
    view->seat = seated ? (uint8_t)seat : 0;
    view->hand = seated ? state->hands[seat - 1] : (Hand){0};
}

static void sample(const View *view, Rng *rng, State *state)
{
    qwirkle_sample(qwirkle_seen(view), rng, (QwirkleState *)state);
}

static void play_alone(const View *view, State *state)
{
    qwirkle_play_alone(qwirkle_seen(view), (QwirkleState *)state);
}

static void redeal(State *state, Rng *rng)
{
    qwirkle_redeal((QwirkleState *)state, rng);
}

typedef struct {
    MoveVisitor visit;
    void *data;
} Walk;

static bool visit_as_move(const Turn *turn, int points, void *data)
{
    const Walk *walk = data;
    Move move = turn_as_move(turn);
    return walk->visit(&move, walk->data);
}

static bool each_move(const View *any, MoveVisitor visit, void *data)
{
    const QwirkleView *view = qwirkle_seen(any);
    if (view->common.open_hands)
        return false;
    if (view_is_on_turn(view))
        qwirkle_each_turn(&view->common, &view->hand, visit_as_move, &(Walk){visit, data});
    return true;
}

static void write_position(const View *view, GString *out)
{
    const Table *table = &qwirkle_seen(view)->common.table;
    int written = 0;
    for (Square square = table->area.least; area_holds(table->area, square);
         square = area_next(table->area, square)) {
        Tile tile = table_tile(table, square);
        if (tile != NO_TILE)
            qwirkle_write_placed(tile, square, g_string_append(out, written++ ? " " : ""));
    }
}

static bool write_hand(const View *any, GString *out)
{
    const QwirkleView *view = qwirkle_seen(any);
    for (int i = 0; i < view->hand.count; i++)
        qwirkle_write_tile(view->hand.tiles[i], g_string_append(out, i ? " " : ""));
    return !view->common.open_hands;
}

const GameKind QWIRKLE = {
    .name = "qwirkle",
    .rules_version = 1,
    .min_seats = 2,
    .max_seats = 4,
    .traits = GAME_OLDEST_FIRST | GAME_HAS_HANDS,
    .options = OPTIONS,
    .bots = QWIRKLE_BOTS,
    .state_size = sizeof(QwirkleState),
    .view_size = sizeof(QwirkleView),
    .start = start,
    .apply = apply,
    .status = status,
    .view = view_of,
    .sample = sample,
    .redeal = redeal,
    .play_alone = play_alone,
    .each_move = each_move,
    .check_move = check_move,
    .parse_move = qwirkle_parse_move,
    .write_move = qwirkle_write_move,
    .write_position = write_position,
    .write_hand = write_hand,
    .read_move = qwirkle_read_move,
    .leaves_a_word = qwirkle_leaves_a_word,
    .is_move_word = qwirkle_is_move_word,
    .fit_moves = qwirkle_fit_moves,
    .write_typed = qwirkle_write_typed,
    .name_move = qwirkle_name_move,
    .count_feats = qwirkle_count_qwirkles,
    .describe_move = qwirkle_describe_move,
    .describe = qwirkle_describe,
    .write_diagram = qwirkle_write_diagram,
    .draw = qwirkle_draw,
    .guide = qwirkle_guide,
    .look_ahead = qwirkle_look_ahead,
    .film = qwirkle_film,
    .review = qwirkle_review,
};
