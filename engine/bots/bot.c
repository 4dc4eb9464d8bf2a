#include "engine/bots/bot.h"

const Bot *bot_find(const GameKind *kind, const char *name, GError **error)
{
    json_auto_t *names = json_array();
    for (const Bot *bot = kind->bots; bot && bot->name; bot++) {
        if (g_str_equal(bot->name, name))
            return bot;
        json_array_append_new(names, json_string(bot->name));
    }
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    refuse(error, REFUSED_NOT_FOUND, "selfplay.unknown_bot", "{s:s, s:O}", "name", valid, "choices",
           names);
    return NULL;
}

static bool stop_walk(const Move *move, void *data)
{
    return false;
}

bool view_lists_moves(const GameKind *kind, const View *view)
{
    return kind->each_move(view, stop_walk, NULL);
}

typedef struct {
    Rng *rng;
    int seen;
    Move kept;
} Lottery;

static bool enter_lottery(const Move *move, void *data)
{
    Lottery *lottery = data;
    if (rng_below(lottery->rng, ++lottery->seen) == 0)
        lottery->kept = *move;
    return true;
}

Move bot_any_move(const GameKind *kind, const View *view, Rng *rng)
{
    Lottery lottery = {rng};
    kind->each_move(view, enter_lottery, &lottery);
    g_assert(lottery.seen);
    return lottery.kept;
}

bool bot_review(const GameKind *kind, const View *before, const Move *made, Advice *advice)
{
    return kind->review && view_lists_moves(kind, before) && kind->review(before, made, advice);
}
