#include "daemon/query/summary.h"

#include "daemon/query/stakes.h"

json_t *sight_players(const Sight *sight)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= sight->status.seats; seat++)
        json_array_append_new(names, json_string(sight_name(sight, seat)));
    return names;
}

json_t *sight_scores(const Sight *sight)
{
    json_t *scores = json_array();
    for (int i = 0; i < sight->status.seats; i++)
        json_array_append_new(scores, json_integer(sight->status.score[i]));
    return scores;
}

json_t *sight_winners(const Sight *sight)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= sight->status.seats; seat++)
        if (sight->status.place[seat - 1] == 1)
            json_array_append_new(names, json_string(sight_name(sight, seat)));
    return names;
}

json_t *sight_events(const Sight *sight)
{
    json_t *events = json_array();
    for (guint i = 0; i < sight->game->events->len; i++) {
        const Event *event = &game_event(sight->game, i)->event;
        json_t *entry = pack("{s:i}", "seat", event->seat);
        if (event->kind == EVENT_MOVE) {
            bool open = sight->game->row.ending || event->seat == sight->seat;
            g_autofree char *text =
                move_text(sight->kind, &event->move, open ? MOVE_CANONICAL : MOVE_PUBLIC);
            json_object_set_new(entry, "move", json_string(text));
        } else {
            json_object_set_new(entry, event->kind == EVENT_LEAVE ? "leave" : "agree", json_true());
        }
        json_array_append_new(events, entry);
    }
    return events;
}

static json_t *offers(const Sight *sight)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= sight->status.seats; seat++)
        if (sight->game->row.seat[seat - 1].agrees)
            json_array_append_new(names, json_string(sight_name(sight, seat)));
    return names;
}

static json_t *summarise(const Sight *sight, const ClockFigures *clock)
{
    const GameRow *row = &sight->game->row;
    g_autoptr(GString) position = g_string_sized_new(2047);
    g_autoptr(GString) hand = g_string_new(NULL);
    sight->kind->write_position(sight->view, position);
    bool has_hand = sight->seat && sight->kind->write_hand(sight->view, hand);
    g_autofree char *hash = seed_hash(row->seed);
    json_t *summary =
        pack("{s:I, s:s, s:s, s:o, s:i, s:s?, s:o, s:s, s:s?, s:n, s:s, s:o, s:s?, s:O, s:b,"
             " s:o}",
             "id", (json_int_t)row->id, "game", row->kind, "status",
             sight->over ? "finished" : "playing", "players", sight_players(sight), "turn",
             sight->status.turn, "on_turn", sight_name(sight, sight->status.on_turn), "scores",
             sight_scores(sight), "position", position->str, "hand", has_hand ? hand->str : NULL,
             "deadline", "seed_hash", hash, "winners", sight_winners(sight), "ending",
             ending_name(sight->over ? row->ending : 0), "options", row->options, "chosen_seed",
             row->chosen_seed, "offers", offers(sight));
    summary_add_clock(summary, row, clock);
    summary_add_stakes(summary, sight);
    return summary;
}

json_t *sight_summary(const Sight *sight)
{
    ClockFigures clock = query_clock_figures(sight->reading, &sight->game->row);
    return summarise(sight, &clock);
}

json_t *summary_after_move(Id mover, Game *game, const ClockFigures *clock)
{
    g_assert(!game->row.ending); /* only a result would need the database */
    Reading unconnected = {.asker = mover};
    g_autoptr(Sight) sight = sight_new(&unconnected, game);
    return summarise(sight, clock);
}

json_t *query_games(Reading *reading, const GameFilter *filter, GError **error)
{
    if (!query_may_browse(reading, error))
        return NULL;
    json_auto_t *found = db_games_find(reading->db, filter);
    json_auto_t *games = json_array();
    EACH_ITEM(row, found) {
        Id id = field_int(row, "id");
        g_autoptr(Sight) sight = sight_open(reading, id, NULL);
        json_array_append_new(games,
                              sight ? sight_summary(sight)
                                    : pack("{s:I, s:b}", "id", (json_int_t)id, "damaged", true));
    }
    return json_incref(games);
}
