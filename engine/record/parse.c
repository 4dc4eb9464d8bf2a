/* The shape of a record. A brief one has only the fields that replaying needs; any other field
 * makes it a full one, which must have them all. */
#include <string.h>

#include "engine/contest/clock.h"
#include "engine/record/parts.h"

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

Record *record_parse(json_t *json, GError **error)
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
