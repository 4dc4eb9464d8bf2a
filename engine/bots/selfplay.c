#include "engine/bots/selfplay.h"

#include <string.h>

#include "engine/bots/bot.h"

static uint64_t mixed(uint64_t hash, uint64_t value)
{
    return rng_next(&(Rng){hash ^ value});
}

bool selfplay_init(Selfplay *selfplay, const Setup *setup, char *const *names, GError **error)
{
    *selfplay = (Selfplay){.seats = setup->seats};
    if ((int)g_strv_length((char **)names) != setup->seats)
        return refuse(error, REFUSED_BY_RULES, "selfplay.seats", "{s:i}", "seats", setup->seats);
    for (int i = 0; i < setup->seats; i++)
        if (!(selfplay->bots[i] = bot_find(setup->kind, names[i], error)))
            return false;
    for (const char *digit = setup->seed; *digit; digit++)
        selfplay->seed = mixed(selfplay->seed, (uint64_t)*digit);
    if (!(selfplay->start = play_new(setup, error)))
        return false;
    g_autofree View *view = play_view(selfplay->start, 0);
    return view_lists_moves(setup->kind, view) ||
           refuse(error, REFUSED_BY_RULES, "selfplay.no_list", NULL);
}

void selfplay_clear(Selfplay *selfplay)
{
    g_clear_pointer(&selfplay->start, play_free);
}

/* The bag (seat 0) and each seat have their own, so a bot's numbers say nothing of the draws. */
static Rng rng_for(const Selfplay *selfplay, gint64 number, int seat)
{
    return (Rng){mixed(mixed(selfplay->seed, (uint64_t)number), (uint64_t)seat)};
}

Play *selfplay_deal(const Selfplay *selfplay, gint64 number)
{
    Play *play = play_copy(selfplay->start);
    Rng rng = rng_for(selfplay, number, 0);
    if (play->kind->redeal)
        play->kind->redeal(play->state, &rng);
    return play;
}

typedef struct {
    const Selfplay *selfplay;
    Play *play;
    View *view;
    int bot_at[MAX_SEATS]; /* by seat, an index in the bots' order */
    Rng rngs[MAX_SEATS];
} Sitting;

static Event play_turn(Sitting *sitting, const Status *status)
{
    const Selfplay *selfplay = sitting->selfplay;
    const GameKind *kind = sitting->play->kind;
    const Bot *bot = selfplay->bots[sitting->bot_at[status->on_turn - 1]];
    Rng *rng = &sitting->rngs[status->on_turn - 1];
    kind->view(sitting->play->state, status->on_turn, sitting->view);
    Event event = {EVENT_MOVE, status->on_turn,
                   status->turn <= selfplay->random_moves
                       ? bot_any_move(kind, sitting->view, rng)
                       : bot->choose(sitting->view, rng, selfplay->budget)};
    if (!play_apply(sitting->play, &event, NULL))
        g_error("the bot %s made an illegal move", bot->name);
    return event;
}

/* The view is still the one from before the move. */
static void count_review(const Sitting *sitting, const Event *event, Tally *tally)
{
    int bot = sitting->bot_at[event->seat - 1];
    tally->reviewed[bot]++;
    tally->marked[bot] +=
        bot_review(sitting->play->kind, sitting->view, &event->move, &(Advice){0});
}

static void count_result(const Sitting *sitting, const Status *end, int first_mover, Tally *tally)
{
    int winners = 0, winner = 0;
    for (int i = 0; i < end->seats; i++) {
        tally->points[sitting->bot_at[i]] += end->score[i];
        winners += end->place[i] == 1;
        winner = end->place[i] == 1 ? i : winner;
    }
    tally->games++;
    tally->moves += end->turn - 1;
    tally->squared_moves += (gint64)(end->turn - 1) * (end->turn - 1);
    tally->draws += winners > 1;
    tally->wins[sitting->bot_at[winner]] += winners == 1;
    tally->first_mover_wins += winners == 1 && winner + 1 == first_mover;
}

static void count_ending(Tally *tally, EndingCount more)
{
    EndingCount *at = tally->endings, *last = &tally->endings[MOST_ENDINGS - 1];
    while (at < last && at->name && strcmp(at->name, more.name) < 0)
        at++;
    if (g_strcmp0(at->name, more.name) != 0) {
        g_assert(!last->name);
        memmove(at + 1, at, (last - at) * sizeof *at);
        *at = (EndingCount){more.name};
    }
    at->games += more.games;
}

static uint64_t with_move(uint64_t fingerprint, const Move *move)
{
    uint64_t words[sizeof *move / sizeof(uint64_t)];
    memcpy(words, move, sizeof words);
    uint64_t sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        sum += mixed(i, words[i]) * (2 * i + 1);
    return mixed(fingerprint, sum);
}

uint64_t selfplay_game(const Selfplay *selfplay, gint64 number, Tally *tally, GArray *events)
{
    g_autoptr(Play) play = selfplay_deal(selfplay, number);
    g_autofree View *view = play_view(play, 0);
    Sitting sitting = {selfplay, play, view};
    for (int i = 0; i < selfplay->seats; i++) {
        sitting.bot_at[(i + number) % selfplay->seats] = i;
        sitting.rngs[i] = rng_for(selfplay, number, i + 1);
    }
    Status status = play_status(play);
    int first_mover = status.on_turn;
    uint64_t fingerprint = 0;
    for (; status.on_turn; status = play_status(play)) {
        Event event = play_turn(&sitting, &status);
        fingerprint = with_move(fingerprint, &event.move);
        if (selfplay->review)
            count_review(&sitting, &event, tally);
        if (events)
            g_array_append_val(events, event);
    }
    count_result(&sitting, &status, first_mover, tally);
    if (play->kind->name_ending) {
        play->kind->view(play->state, 0, view);
        count_ending(tally, (EndingCount){play->kind->name_ending(view), 1});
    }
    return fingerprint;
}

void tally_add(Tally *sum, const Tally *part)
{
    sum->games += part->games;
    sum->moves += part->moves;
    sum->squared_moves += part->squared_moves;
    sum->draws += part->draws;
    sum->first_mover_wins += part->first_mover_wins;
    for (int i = 0; i < MOST_ENDINGS && part->endings[i].name; i++)
        count_ending(sum, part->endings[i]);
    for (int i = 0; i < MAX_SEATS; i++) {
        sum->wins[i] += part->wins[i];
        sum->points[i] += part->points[i];
        sum->reviewed[i] += part->reviewed[i];
        sum->marked[i] += part->marked[i];
    }
}
