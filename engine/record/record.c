#include "engine/record/record.h"

#include <stdlib.h>
#include <string.h>

#include "engine/contest/clock.h"
#include "engine/sha256.h"

/* A JSON string, or null in a game without hands. */
static json_t *record_hand(const Play *play, int seat)
{
    g_autofree View *view = play_view(play, seat);
    g_autoptr(GString) hand = g_string_new(NULL);
    return play->kind->write_hand(view, hand) ? json_string(hand->str) : json_null();
}

/* Applies an event and returns {points, hand}: what it scored, and what its seat then holds. */
static json_t *record_apply(Play *play, const Event *event, GError **error)
{
    int before = play_status(play).score[event->seat - 1];
    if (!play_apply(play, event, error))
        return NULL;
    return json_pack("{s:i, s:o}", "points", play_status(play).score[event->seat - 1] - before,
                     "hand", record_hand(play, event->seat));
}

/* Lists by seat. */
static json_t *record_deal(const Play *play)
{
    json_t *hands = json_array();
    for (int seat = 1; seat <= play_status(play).seats; seat++)
        json_array_append_new(hands, record_hand(play, seat));
    return hands;
}

static json_t *record_numbers(const int *numbers, int seats)
{
    json_t *list = json_array();
    for (int i = 0; i < seats; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return list;
}

static json_t *record_winners(const Record *record, const int *places)
{
    json_t *names = json_array();
    for (int i = 0; i < record->setup.seats; i++)
        if (places[i] == 1)
            json_array_append_new(names, json_string(record->players[i]));
    return names;
}

/* The SHA-256 of all but `digest` itself. */
static json_t *record_digest(const json_t *json)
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

/* The shape of a record. A brief one has only the fields that replaying needs; any other field
 * makes it a full one, which must have them all. */

enum { LONGEST_ID = 64 };

typedef struct {
    const char *name;
    json_type type; /* JSON_TRUE stands for false too */
} Field;

static const Field BRIEF[] = {
    {"format", JSON_INTEGER}, {"game", JSON_STRING},      {"rules", JSON_INTEGER},
    {"options", JSON_OBJECT}, {"seed_hash", JSON_STRING}, {"players", JSON_ARRAY},
    {"events", JSON_ARRAY},   {"scores", JSON_ARRAY},     {"winners", JSON_ARRAY},
    {"ending", JSON_STRING},
};

static const Field FULL[] = {
    {"id", JSON_STRING},      {"club", JSON_STRING},      {"clock", JSON_STRING},
    {"started", JSON_STRING}, {"ended", JSON_STRING},     {"deal", JSON_ARRAY},
    {"log", JSON_ARRAY},      {"places", JSON_ARRAY},     {"awarded", JSON_TRUE},
    {"digest", JSON_STRING},  {"chosen_seed", JSON_TRUE},
};

static bool refuse_field(const char *name, GError **error)
{
    return refuse(error, REFUSED_UNREADABLE, "record.bad_field", "{s:s}", "name", name);
}

static bool has_fields(const json_t *json, const Field *fields, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_object_get(json, fields[i].name);
        if (!value || (json_is_false(value) ? JSON_TRUE : json_typeof(value)) != fields[i].type)
            return refuse_field(fields[i].name, error);
    }
    return true;
}

static bool check_format(const json_t *json, GError **error)
{
    gint64 format = field_int(json, "format");
    if (format > RECORD_FORMAT)
        return refuse(error, REFUSED_UNREADABLE, "record.newer", "{s:I}", "format",
                      (json_int_t)format);
    return format >= 1 || refuse_field("format", error);
}

static bool read_setup(Record *record, GError **error)
{
    const json_t *options = json_object_get(record->json, "options");
    const json_t *players = json_object_get(record->json, "players");
    const GameKind *kind = game_kind_find(field_text(record->json, "game"), error);
    if (kind && !field_text(options, "seed"))
        return refuse_field("seed", error);
    int seats = (int)MIN(json_array_size(players), MAX_SEATS + 1);
    if (!kind || !setup_check(&record->setup, kind, options, seats, NULL, error))
        return false;
    record->setup.rules_version = (int)CLAMP(field_int(record->json, "rules"), 0, G_MAXINT);
    if (record->setup.seats != seats)
        return refuse_field("players", error);
    for (int i = 0; i < seats; i++) {
        record->players[i] = json_string_value(json_array_get(players, (size_t)i));
        if (!record->players[i] || !*record->players[i])
            return refuse_field("players", error);
    }
    return true;
}

static bool read_event(const Record *record, const json_t *json, int number, Event *event,
                       GError **error)
{
    gint64 seat = field_int(json, "seat");
    const char *move = field_text(json, "move");
    bool leave = json_is_true(json_object_get(json, "leave"));
    bool agree = json_is_true(json_object_get(json, "agree"));
    if (json_object_size(json) != 2 || seat < 1 || seat > record->setup.seats ||
        !(move || leave || agree))
        return refuse(error, REFUSED_UNREADABLE, "record.bad_event", "{s:i}", "number", number);
    *event = (Event){move ? EVENT_MOVE : leave ? EVENT_LEAVE : EVENT_AGREE, (int)seat};
    return !move || record->setup.kind->parse_move(move, &event->move, NULL) ||
           refuse(error, REFUSED_UNREADABLE, "record.unreadable_move", "{s:i, s:s}", "number",
                  number, "move", move);
}

static bool read_events(Record *record, GError **error)
{
    EACH_ITEM(json, json_object_get(record->json, "events")) {
        RecordEvent done = {0};
        if (!read_event(record, json, (int)record->events->len + 1, &done.event, error))
            return false;
        g_array_append_val(record->events, done);
    }
    return true;
}

static bool read_time(const json_t *object, const char *name, gint64 *seconds, GError **error)
{
    const char *text = field_text(object, name);
    g_autoptr(GDateTime) time = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
    *seconds = time ? g_date_time_to_unix(time) : 0;
    return *seconds > 0 || refuse_field(name, error);
}

static bool read_log(Record *record, GError **error)
{
    const json_t *log = json_object_get(record->json, "log");
    for (guint i = 0; i < MIN(record->events->len, json_array_size(log)); i++) {
        RecordEvent *done = &g_array_index(record->events, RecordEvent, i);
        done->timeout =
            done->event.kind == EVENT_LEAVE && field_flag(json_array_get(log, i), "timeout");
        if (!read_time(json_array_get(log, i), "at", &done->at, error))
            return false;
    }
    return true;
}

static bool read_places(Record *record, GError **error)
{
    const json_t *places = json_object_get(record->json, "places");
    for (int i = 0; i < record->setup.seats; i++) {
        const json_t *place = json_array_get(places, (size_t)i);
        if (!json_is_integer(place) || json_integer_value(place) < 0 ||
            json_integer_value(place) > record->setup.seats)
            return refuse_field("places", error);
        record->places[i] = (int)json_integer_value(place);
    }
    return true;
}

static bool read_full(Record *record, GError **error)
{
    const json_t *json = record->json;
    if (!has_fields(json, FULL, G_N_ELEMENTS(FULL), error))
        return false;
    record->id = field_text(json, "id");
    record->club = field_text(json, "club");
    record->clock = field_text(json, "clock");
    record->contest = field_text(json_object_get(json, "event"), "kind");
    record->contest_name = field_text(json_object_get(json, "event"), "name");
    record->chosen_seed = field_flag(json, "chosen_seed");
    record->awarded = field_flag(json, "awarded");
    if (!*record->id || strlen(record->id) > LONGEST_ID)
        return refuse_field("id", error);
    return clock_parse(record->clock, &(Clock){0}, error) &&
           read_time(json, "started", &record->started, error) &&
           read_time(json, "ended", &record->ended, error) && read_log(record, error) &&
           read_places(record, error);
}

/* Checks the shape of `json`, which it takes over, and fills a Record without judging the play. */
static Record *record_parse(json_t *json, GError **error)
{
    g_autoptr(Record) record = g_new0(Record, 1);
    record->json = json;
    record->events = g_array_new(false, false, sizeof(RecordEvent));
    record->ending = field_text(json, "ending");
    bool read = check_format(json, error) && has_fields(json, BRIEF, G_N_ELEMENTS(BRIEF), error) &&
                read_setup(record, error) && read_events(record, error) &&
                (json_object_size(json) == G_N_ELEMENTS(BRIEF) || read_full(record, error));
    return read ? g_steal_pointer(&record) : NULL;
}

void record_free(Record *record)
{
    setup_clear(&record->setup);
    g_array_unref(record->events);
    json_decref(record->json);
    g_free(record);
}

/* Replaying a record, and comparing each thing that it claims with what follows from its seed. */

/* Takes over `due`. The phrase gets both values as JSON, and `number` and `player`. */
static bool compare(const json_t *claimed, json_t *due, const char *code, int number,
                    const char *player, GError **error)
{
    json_auto_t *owned = due;
    if (json_equal(claimed, due))
        return true;
    g_autofree char *says = json_dumps(claimed ? claimed : json_null(), JSON_ENCODE_ANY);
    g_autofree char *gives = json_dumps(owned, JSON_ENCODE_ANY);
    return refuse(error, REFUSED_BY_RULES, code, "{s:s, s:s, s:i, s:s?}", "claimed", says, "due",
                  gives, "number", number, "player", player);
}

static bool compare_field(const Record *record, const char *name, json_t *due, const char *code,
                          GError **error)
{
    return compare(json_object_get(record->json, name), due, code, 0, NULL, error);
}

static bool check_seed(const Record *record, GError **error)
{
    g_autofree char *hash = seed_hash(record->setup.seed);
    return compare_field(record, "seed_hash", json_string(hash), "record.seed_hash", error);
}

static bool check_event(const Record *record, Play *play, guint index, GError **error)
{
    const Event *event = &g_array_index(record->events, RecordEvent, index).event;
    const char *player = record->players[event->seat - 1];
    int number = (int)index + 1;
    g_autoptr(GError) refusal = NULL;
    json_auto_t *due = record_apply(play, event, &refusal);
    if (!due)
        return refuse(error, REFUSED_BY_RULES, "record.illegal", "{s:i, s:s, s:O}", "number",
                      number, "player", player, "reason", refusal_phrase(refusal));
    const json_t *entry = json_array_get(json_object_get(record->json, "log"), index);
    return !record->id ||
           (compare(json_object_get(entry, "points"), json_incref(json_object_get(due, "points")),
                    "record.points", number, player, error) &&
            compare(json_object_get(entry, "hand"), json_incref(json_object_get(due, "hand")),
                    "record.draw", number, player, error));
}

static const char *ending_of(const Record *record)
{
    const RecordEvent *last =
        record->events->len ? &g_array_index(record->events, RecordEvent, record->events->len - 1)
                            : NULL;
    if (!last || last->event.kind == EVENT_MOVE)
        return "played";
    return last->event.kind == EVENT_AGREE ? "agreed" : last->timeout ? "timeout" : "resigned";
}

static bool check_ending(Record *record, const Status *status, GError **error)
{
    guint count = record->events->len;
    if (!record->id && count && g_str_equal(record->ending, "timeout")) /* a brief one has no log */
        g_array_index(record->events, RecordEvent, count - 1).timeout = true;
    /* An organiser may void any game, and award one that its moves have not ended. */
    bool decided = g_str_equal(record->ending, "resigned") || g_str_equal(record->ending, "agreed");
    if (g_str_equal(record->ending, "void") || (record->awarded && status->on_turn && decided))
        return true;
    if (status->on_turn)
        return refuse(error, REFUSED_BY_RULES, "record.unfinished", "{s:i}", "count", (int)count);
    return compare_field(record, "ending", json_string(ending_of(record)), "record.ending", error);
}

/* Places that an organiser set can't be checked by replay, but one of them must be first. */
static bool check_awarded(const Record *record, GError **error)
{
    int best = MAX_SEATS;
    for (int i = 0; i < record->setup.seats; i++)
        best = MIN(best, record->places[i]);
    return !record->awarded || best == 1 || g_str_equal(record->ending, "void") ||
           refuse(error, REFUSED_UNREADABLE, "record.bad_field", "{s:s}", "name", "places");
}

static bool check_result(Record *record, const Status *status, GError **error)
{
    int places[MAX_SEATS] = {0};
    if (!g_str_equal(record->ending, "void"))
        memcpy(places, record->awarded ? record->places : status->place, sizeof places);
    memcpy(record->places, places, sizeof places);
    return compare_field(record, "scores", record_numbers(status->score, status->seats),
                         "record.scores", error) &&
           compare_field(record, "winners", record_winners(record, places), "record.winners",
                         error) &&
           (!record->id || compare_field(record, "places", record_numbers(places, status->seats),
                                         "record.places", error));
}

static bool check(Record *record, GError **error)
{
    g_autoptr(Play) play = check_seed(record, error) ? play_new(&record->setup, error) : NULL;
    if (!play ||
        (record->id && !compare_field(record, "deal", record_deal(play), "record.deal", error)))
        return false;
    for (guint i = 0; i < record->events->len; i++)
        if (!check_event(record, play, i, error))
            return false;
    Status status = play_status(play);
    /* Last, as it can only say that something changed: a name or a date, which no replay shows. */
    return check_ending(record, &status, error) && check_awarded(record, error) &&
           check_result(record, &status, error) &&
           (!record->id ||
            compare_field(record, "digest", record_digest(record->json), "record.digest", error));
}

Record *record_verify(const char *text, GError **error)
{
    json_error_t problem = {0};
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!json) {
        refuse(error, REFUSED_UNREADABLE, "record.not_json", "{s:i}", "line", MAX(problem.line, 1));
        return NULL;
    }
    g_autoptr(Record) record = record_parse(json, error);
    return record && check(record, error) ? g_steal_pointer(&record) : NULL;
}
