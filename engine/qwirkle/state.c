#include "engine/qwirkle/state.h"

#include "engine/qwirkle/rows.h"

/* Who opened says something about the hands. A sample gets this many deals to agree with it. */
enum { DEALS_FOR_THE_OPENER = 200 };

static int next_draw(QwirkleState *state)
{
    if (state->sampled)
        return rng_below(&state->rng, state->common.in_bag);
    char number[16];
    g_snprintf(number, sizeof number, "%d", state->draws++);
    /* Nettle uses the processor's own SHA-256, and every request replays a game's draws. */
    struct sha256_ctx hashing = state->seed;
    sha256_update(&hashing, strlen(number), (const uint8_t *)number);
    guint64 start = 0;
    sha256_digest(&hashing, sizeof start, (uint8_t *)&start);
    return (int)(GUINT64_FROM_BE(start) % state->common.in_bag);
}

static void draw_up_to(QwirkleState *state, int seat, int count)
{
    Hand *hand = &state->hands[seat - 1];
    while (hand->count < count && state->common.in_bag && !state->alone) {
        int at = next_draw(state);
        qwirkle_hand_add(hand, state->bag[at]);
        memmove(state->bag + at, state->bag + at + 1, --state->common.in_bag - at);
    }
    state->common.in_hand[seat - 1] = hand->count;
}

static void put_in_bag(QwirkleState *state, const Tile *tiles, int count)
{
    for (int i = 0; i < count; i++) {
        int at = state->common.in_bag++;
        for (; at > 0 && state->bag[at - 1] > tiles[i]; at--)
            state->bag[at] = state->bag[at - 1];
        state->bag[at] = tiles[i];
    }
}

static uint8_t find_opener(const QwirkleState *state)
{
    int opener = 0, longest = -1;
    for (int seat = 1; seat <= state->common.seats; seat++) {
        int length = qwirkle_longest_row(hand_set(&state->hands[seat - 1]));
        if (!state->common.left[seat - 1] && length > longest) {
            opener = seat;
            longest = length;
        }
    }
    return (uint8_t)opener;
}

static void deal(QwirkleState *state)
{
    state->common.in_bag = state->common.open_hands ? 0 : ALL_COPIES;
    for (int i = 0; i < state->common.in_bag; i++)
        state->bag[i] = (Tile)(i / COPIES);
    for (int seat = 1; seat <= state->common.seats; seat++) {
        state->hands[seat - 1] = (Hand){0};
        draw_up_to(state, seat, FULL_HAND);
    }
    state->common.on_turn = find_opener(state);
}

void qwirkle_redeal(QwirkleState *state, Rng *rng)
{
    state->sampled = true;
    state->rng.state = rng_next(rng);
    deal(state);
}

void qwirkle_start(QwirkleState *state, int seats, const char *seed, bool open_hands)
{
    state->common.seats = (uint8_t)seats;
    state->common.turn = 1;
    state->common.open_hands = open_hands;
    sha256_init(&state->seed);
    sha256_update(&state->seed, strlen(seed), (const uint8_t *)seed);
    sha256_update(&state->seed, 1, (const uint8_t *)":");
    deal(state);
}

static void pass_turn_on(Common *common)
{
    do
        common->on_turn = common->on_turn % common->seats + 1;
    while (common->left[common->on_turn - 1]);
}

static bool has_ended(const Common *common)
{
    return !common->open_hands &&
           (common->finisher || common->idle_turns >= IDLE_TURNS_A_SEAT * common->seats ||
            !qwirkle_table_takes(&common->table, EVERY_TILE & ~common->table.used_up));
}

static void place(QwirkleState *state, const Turn *turn, int points)
{
    Common *common = &state->common;
    common->last.turn = *turn;
    common->last.seat = common->on_turn;
    common->last.points = (uint8_t)points;
    common->last.kept = state->hands[common->on_turn - 1].count;
    if (turn_finishes(common, turn)) {
        common->finisher = common->on_turn;
        points += FINISH_BONUS;
    }
    common->score[common->on_turn - 1] += points;
    qwirkle_table_place(&common->table, turn);
    draw_up_to(state, common->on_turn, FULL_HAND);
}

void qwirkle_play(QwirkleState *state, const Turn *turn, int points)
{
    Common *common = &state->common;
    int seat = common->on_turn;
    for (int i = 0; i < turn->count; i++)
        qwirkle_hand_take(&state->hands[seat - 1], turn->tiles[i]);
    if (turn->kind == TURN_PLACE)
        place(state, turn, points);
    else
        memset(&common->last, 0, sizeof common->last);
    if (turn->kind == TURN_SWAP) {
        draw_up_to(state, seat, common->in_hand[seat - 1]);
        put_in_bag(state, turn->tiles, state->alone ? 0 : turn->count);
    }
    common->turn++;
    common->idle_turns = turn->kind == TURN_PLACE ? 0 : common->idle_turns + 1;
    if (has_ended(common) || (state->alone && !state->hands[seat - 1].count))
        common->on_turn = 0;
    else if (!state->alone)
        pass_turn_on(common);
}

void qwirkle_leave(QwirkleState *state, int seat)
{
    Common *common = &state->common;
    put_in_bag(state, state->hands[seat - 1].tiles, state->hands[seat - 1].count);
    state->hands[seat - 1] = (Hand){0};
    common->in_hand[seat - 1] = 0;
    common->left[seat - 1] = true;

    int playing = 0;
    for (int i = 0; i < common->seats; i++)
        playing += !common->left[i];
    if (playing == 1)
        common->on_turn = 0;
    else if (common->turn == 1)
        common->on_turn = find_opener(state);
    else if (common->on_turn == seat)
        pass_turn_on(common);
}

int qwirkle_unseen(const QwirkleView *view, Tile tile)
{
    int unseen = COPIES - view->common.table.copies[tile];
    for (int i = 0; i < view->hand.count; i++)
        unseen -= view->hand.tiles[i] == tile;
    return unseen;
}

void qwirkle_play_alone(const QwirkleView *view, QwirkleState *state)
{
    common_copy(&state->common, &view->common);
    state->common.on_turn = view->seat;
    state->hands[view->seat - 1] = view->hand;
    state->alone = true;
}

static void deal_unseen(const QwirkleView *view, const Hand *kept, QwirkleState *state)
{
    uint8_t given[TILES] = {0};
    for (int i = 0; i < kept->count; i++)
        given[kept->tiles[i]]++;
    state->common.in_bag = 0;
    for (int tile = 0; !view->common.open_hands && tile < TILES; tile++)
        for (int copies = qwirkle_unseen(view, (Tile)tile) - given[tile]; copies > 0; copies--)
            state->bag[state->common.in_bag++] = (Tile)tile;
    for (int seat = 1; seat <= view->common.seats; seat++) {
        state->hands[seat - 1] = seat == view->common.last.seat ? *kept : (Hand){0};
        if (seat == view->seat)
            state->hands[seat - 1] = view->hand;
        draw_up_to(state, seat, view->common.in_hand[seat - 1]);
    }
}

void qwirkle_sample(const QwirkleView *view, Rng *rng, QwirkleState *state)
{
    qwirkle_sample_with(view, &(Hand){0}, rng, state);
}

void qwirkle_sample_with(const QwirkleView *view, const Hand *kept, Rng *rng, QwirkleState *state)
{
    common_copy(&state->common, &view->common);
    memset(state->hands, 0, sizeof *state - offsetof(QwirkleState, hands));
    state->sampled = true;
    state->rng.state = rng_next(rng);
    bool before_opening = view->common.turn == 1 && view->common.on_turn;
    int deals = before_opening ? DEALS_FOR_THE_OPENER : 1;
    do
        deal_unseen(view, kept, state);
    while (--deals && find_opener(state) != view->common.on_turn);
}
