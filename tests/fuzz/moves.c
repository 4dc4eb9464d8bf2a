/* The first byte picks a position of any game. The rest is read as a typed move, as one in a
 * person's own words, as a canonical one, and as the draft of a move that is being tapped. */
#include "engine/typed.h"
#include "engine/typed/reading.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/playout.h"

enum { GAMES = 6, EVERY = 12 };

typedef struct {
    Play *play;
    const GameKind *kind;
    View *view;
    Move legal;
} Position;

static Position positions[256];
static size_t position_count;

static void keep_position(const Moment *moment)
{
    if (!moment->status.on_turn || !moment->moves->len)
        return;
    g_assert_cmpuint(position_count, <, G_N_ELEMENTS(positions));
    positions[position_count++] =
        (Position){play_copy(moment->play), moment->kind,
                   play_view(moment->play, moment->status.on_turn), *moment_any_move(moment)};
}

static const Position *position_for(uint8_t choice)
{
    if (!position_count)
        playout_each(GAMES, EVERY, keep_position);
    return &positions[choice % position_count];
}

static bool can_be_played(const Position *at, const Move *move)
{
    g_autoptr(Play) play = play_copy(at->play);
    g_autoptr(GError) error = NULL;
    Event event = {EVENT_MOVE, play_status(play).on_turn, *move};
    bool played = accepted(play_apply(play, &event, &error), &error);
    g_assert_true(played == at->kind->check_move(at->view, move, NULL));
    g_assert_true(played || memcmp(play->state, at->play->state, at->kind->state_size) == 0);
    return played;
}

static void assert_legal_and_storable(const Position *at, const Move *move)
{
    g_assert_true(can_be_played(at, move));
    g_autofree char *canonical = move_text(at->kind, move, MOVE_CANONICAL);
    Move again = {0};
    g_assert_true(at->kind->parse_move(canonical, &again, NULL));
    g_assert_cmpmem(move, sizeof *move, &again, sizeof again);
}

static void read_typed(const Position *at, const char *text)
{
    g_autoptr(GError) error = NULL;
    Move move = {0};
    if (accepted(typed_read(at->kind, at->view, text, &move, &error), &error))
        assert_legal_and_storable(at, &move);
}

static void read_prose(const Position *at, const char *text)
{
    g_auto(Reading) reading = reading_of(at->kind, at->view, text, "");
    g_assert_true((reading.count == 0) == (reading.reason != NULL));
    g_assert_cmpint(reading.count, <=, MOST_FITS);
    for (int i = 0; i < reading.count; i++)
        assert_legal_and_storable(at, &reading.moves[i]);
}

static void read_canonical(const Position *at, const char *text)
{
    g_autoptr(GError) error = NULL;
    Move move = {0};
    if (accepted(at->kind->parse_move(text, &move, &error), &error) && can_be_played(at, &move))
        assert_legal_and_storable(at, &move);
}

static void read_draft(const Position *at, const char *draft)
{
    g_autoptr(Canvas) canvas = canvas_new();
    at->kind->draw(at->view, &(Scene){.draft = draft}, canvas);
    json_auto_t *guide = at->kind->guide(at->view, draft);
    g_assert_nonnull(guide);
    const char *whole = field_text(guide, "move");
    g_autoptr(Play) play = play_copy(at->play);
    g_assert_true(!whole || play_move(play, whole, NULL));
}

static void fuzz(GBytes *bytes, const char *text)
{
    if (!*text)
        return;
    const Position *at = position_for(*(const uint8_t *)g_bytes_get_data(bytes, NULL));
    const char *rest = g_utf8_next_char(text);
    read_typed(at, rest);
    read_prose(at, rest);
    read_canonical(at, rest);
    read_draft(at, rest);
}

static void append_something_legal(const Position *at, Rng *rng, GString *out)
{
    int way = (int)rng_below(rng, LANGUAGES + 2);
    if (way < LANGUAGES) {
        at->kind->write_typed(at->view, &at->legal, (Language)way, out);
    } else if (way == LANGUAGES) {
        at->kind->write_move(&at->legal, MOVE_CANONICAL, out);
    } else {
        g_autofree char *first = playout_tap(at->kind, at->view, "", rng);
        g_autofree char *second = playout_tap(at->kind, at->view, first, rng);
        g_string_append(out, second);
    }
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* Chance alone seldom finds a legal move, so now and then one is handed in. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (seed % 16 || !size)
        return LLVMFuzzerMutate(data, size, room);
    Rng rng = {seed};
    data[0] = (uint8_t)rng_below(&rng, 256);
    g_autoptr(GString) text = g_string_new(NULL);
    append_something_legal(position_for(data[0]), &rng, text);
    size_t length = MIN(text->len, room - 1);
    memcpy(data + 1, text->str, length);
    return length + 1;
}
