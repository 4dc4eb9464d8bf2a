/* Replaying a record, and comparing each thing that it claims with what follows from its seed. */
#include <string.h>

#include "engine/record/parts.h"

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

/* No replay vouches for places that an organiser set, but they too must make somebody first. */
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
