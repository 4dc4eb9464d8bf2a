#include <stdlib.h>

#include "engine/record/parts.h"
#include "engine/sha256.h"

json_t *record_hand(const Play *play, int seat)
{
    g_autofree View *view = play_view(play, seat);
    g_autoptr(GString) hand = g_string_new(NULL);
    return play->kind->write_hand(view, hand) ? json_string(hand->str) : json_null();
}

json_t *record_apply(Play *play, const Event *event, GError **error)
{
    int before = play_status(play).score[event->seat - 1];
    if (!play_apply(play, event, error))
        return NULL;
    return json_pack("{s:i, s:o}", "points", play_status(play).score[event->seat - 1] - before,
                     "hand", record_hand(play, event->seat));
}

json_t *record_deal(const Play *play)
{
    json_t *hands = json_array();
    for (int seat = 1; seat <= play_status(play).seats; seat++)
        json_array_append_new(hands, record_hand(play, seat));
    return hands;
}

json_t *record_numbers(const int *numbers, int seats)
{
    json_t *list = json_array();
    for (int i = 0; i < seats; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return list;
}

json_t *record_winners(const Record *record, const int *places)
{
    json_t *names = json_array();
    for (int i = 0; i < record->setup.seats; i++)
        if (places[i] == 1)
            json_array_append_new(names, json_string(record->players[i]));
    return names;
}

json_t *record_digest(const json_t *json)
{
    json_auto_t *rest = json_copy((json_t *)json);
    json_object_del(rest, "digest");
    g_autofree char *text = json_dumps(rest, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *digest = sha256_hex(text, strlen(text));
    return json_string(digest);
}

static json_t *time_text(gint64 seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    g_autofree char *text = g_date_time_format_iso8601(time);
    return json_string(text);
}

static json_t *event_json(const GameKind *kind, const Event *event)
{
    if (event->kind != EVENT_MOVE)
        return json_pack("{s:i, s:b}", "seat", event->seat,
                         event->kind == EVENT_LEAVE ? "leave" : "agree", true);
    g_autofree char *move = move_text(kind, &event->move, MOVE_CANONICAL);
    return json_pack("{s:i, s:s}", "seat", event->seat, "move", move);
}

static void add_play(json_t *json, const Record *record)
{
    g_autoptr(Play) play = play_new(&record->setup, NULL);
    json_t *events = json_array(), *log = json_array();
    json_object_update_new(json, json_pack("{s:o, s:o, s:o}", "deal", record_deal(play), "events",
                                           events, "log", log));
    for (guint i = 0; i < record->events->len; i++) {
        const RecordEvent *done = &g_array_index(record->events, RecordEvent, i);
        json_t *entry = record_apply(play, &done->event, NULL);
        json_object_set_new(entry, "at", time_text(done->at));
        if (done->timeout)
            json_object_set_new(entry, "timeout", json_true());
        json_array_append_new(events, event_json(play->kind, &done->event));
        json_array_append_new(log, entry);
    }
    Status status = play_status(play);
    json_object_set_new(json, "scores", record_numbers(status.score, status.seats));
}

json_t *record_write(const Record *record)
{
    const Setup *setup = &record->setup;
    json_t *options = json_deep_copy(setup->options), *players = json_array();
    json_object_set_new(options, "players", json_sprintf("%d", setup->seats));
    json_object_set_new(options, "seed", json_string(setup->seed));
    for (int i = 0; i < setup->seats; i++)
        json_array_append_new(players, json_string(record->players[i]));
    g_autofree char *hash = seed_hash(setup->seed);
    json_t *contest = record->contest ? json_pack("{s:s, s:s?}", "kind", record->contest, "name",
                                                  record->contest_name)
                                      : NULL;

    json_t *json = json_pack(
        "{s:i, s:s, s:s, s:o?, s:s, s:i, s:o, s:s, s:b, s:s, s:o, s:o, s:o}", "format",
        RECORD_FORMAT, "id", record->id, "club", record->club, "event", contest, "game",
        setup->kind->name, "rules", setup->rules_version, "options", options, "seed_hash", hash,
        "chosen_seed", record->chosen_seed, "clock", record->clock, "players", players, "started",
        time_text(record->started), "ended", time_text(record->ended));
    add_play(json, record);
    json_object_update_new(json, json_pack("{s:o, s:o, s:s, s:b}", "places",
                                           record_numbers(record->places, setup->seats), "winners",
                                           record_winners(record, record->places), "ending",
                                           record->ending, "awarded", record->awarded));
    json_object_set_new(json, "digest", record_digest(json));
    return json;
}
