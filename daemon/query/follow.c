#include "daemon/query/follow.h"

#include "db/chat.h"
#include "db/game_list.h"
#include "engine/text.h"

/* It changes with each event, offer to count and change of result, and for a player with chat. */
static char *pulse_of(const Reading *reading, const GameRow *game)
{
    GString *pulse = g_string_sized_new(31);
    bool plays = false;
    text_add_integer(pulse, game->events);
    text_add(pulse, "-");
    text_add(pulse, game->ending ? ending_name(game->ending) : "");
    text_add(pulse, "-");
    for (const Seat *seat = game->seat; seat < game->seat + game->seats; seat++) {
        text_add_integer(pulse, seat->agrees);
        text_add_integer(pulse, seat->place);
        plays |= seat->member == reading->asker;
    }
    text_add(pulse, "-");
    text_add_integer(pulse, plays ? db_chat_count(reading->db, game->id) : 0);
    return g_string_free(pulse, false);
}

char *sight_pulse(const Sight *sight)
{
    return pulse_of(sight->reading, &sight->game->row);
}

char *query_pulse(Reading *reading, Id id, GError **error)
{
    if (!query_may_browse(reading, error))
        return NULL;
    g_auto(GameRow) game = {0};
    if (db_game(reading->db, id, &game))
        return pulse_of(reading, &game);
    refuse(error, REFUSED_NOT_FOUND, "game.not_found", NULL);
    return NULL;
}

static bool waits_for(const json_t *summary, Id member)
{
    EACH_ITEM(seat, json_object_get(summary, "seats"))
        if (field_int(seat, "member") == member)
            return field_int(seat, "seat") == field_int(summary, "on_turn");
    return false;
}

Id query_next_game(Reading *reading, Id played)
{
    json_auto_t *running = db_games_running(reading->db, reading->asker);
    Id longest = 0;
    bool handed_over = false;
    EACH_ITEM(game, running) {
        bool waits = waits_for(game, reading->asker);
        if (field_int(game, "id") == played)
            handed_over = !waits;
        else if (waits && !longest)
            longest = field_int(game, "id");
    }
    return handed_over && longest ? longest : played;
}

static const GameEvent *last_own_move(const Sight *sight)
{
    for (guint number = sight->game->events->len; number > 0; number--) {
        const GameEvent *done = game_event(sight->game, number - 1);
        if (done->kind == STORED_MOVE && done->event.seat == sight->seat && !done->forced)
            return done;
    }
    return NULL;
}

json_t *query_last_own_move(Reading *reading, Id game)
{
    g_autoptr(Sight) sight = sight_open(reading, game, NULL);
    const GameEvent *done = sight ? last_own_move(sight) : NULL;
    if (!done)
        return NULL;
    json_t *opponents = json_array();
    for (int seat = 1; seat <= sight->status.seats; seat++)
        if (seat != sight->seat)
            json_array_append_new(opponents, json_string(sight_name(sight, seat)));
    return json_pack("{s:I, s:o, s:o, s:o, s:i}", "id", (json_int_t)game, "title",
                     game_kind_title(sight->kind), "opponents", opponents, "name",
                     sight->kind->name_move(&done->event.move, MOVE_CANONICAL), "points",
                     done->points);
}
