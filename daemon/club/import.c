#include "daemon/club/import.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/game.h"
#include "daemon/club/member.h"
#include "daemon/club/result.h"
#include "daemon/model/archive.h"
#include "daemon/model/game.h"

Imported imported_new(void)
{
    return (Imported){.new_names = json_array(),
                      .listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void imported_clear(Imported *imported)
{
    json_decref(imported->new_names);
    g_hash_table_unref(imported->listed);
}

static Id player_named(WriteTx *tx, const char *name, Imported *imported, GError **error)
{
    g_autofree char *tidy = input_line(name);
    bool known = db_name_holder(tx->db, tidy);
    Id member = club_member_find_or_add_past(tx, tidy, error);
    if (member && !known)
        json_array_append_new(imported->new_names, json_string(tidy));
    return member;
}

/* A short record has no id, so it is compared by its seed and its events. */
static bool is_record_of(Db *db, const Record *record, const Game *game)
{
    g_autofree char *id = game_record_id(db, game);
    g_autoptr(ImportedGame) origin = db_imported_game(db, game->row.id);
    if (record->id && (!origin || origin->record))
        return g_str_equal(id, record->id);
    bool same = game->kind == record->setup.kind && game->events->len == record->events->len;
    for (guint i = 0; same && i < game->events->len; i++)
        same = memcmp(&game_event(game, i)->event,
                      &g_array_index(record->events, RecordEvent, i).event, sizeof(Event)) == 0;
    return same;
}

static bool has_record(Db *db, const Record *record)
{
    g_autoptr(GArray) candidates = db_games_with_seed(db, record->setup.seed);
    EACH_OF(Id, id, candidates) {
        g_autoptr(Game) game = game_load(db, *id, NULL);
        if (game && is_record_of(db, record, game))
            return true;
    }
    return false;
}

static void store_events(WriteTx *tx, Id game, const Record *record)
{
    static const StoredKind KINDS[] = {
        [EVENT_MOVE] = STORED_MOVE, [EVENT_LEAVE] = STORED_RESIGN, [EVENT_AGREE] = STORED_AGREE};
    for (guint i = 0; i < record->events->len; i++) {
        const RecordEvent *done = &g_array_index(record->events, RecordEvent, i);
        const Event *event = &done->event;
        g_autofree char *move = event->kind == EVENT_MOVE
                                    ? move_text(record->setup.kind, &event->move, MOVE_CANONICAL)
                                    : NULL;
        bool timeout = done->timeout && event->kind == EVENT_LEAVE;
        db_event_add(tx->db, game, (int)i + 1,
                     &(EventRow){timeout ? STORED_TIMEOUT : KINDS[event->kind], event->seat, move,
                                 done->at ? done->at : tx->now});
    }
}

static Id store_start(WriteTx *tx, const Record *record, Imported *imported, GError **error)
{
    const Setup *setup = &record->setup;
    GameRow row = {.kind = (char *)setup->kind->name,
                   .rules = setup->rules_version,
                   .options = setup->options,
                   .seed = (char *)setup->seed,
                   .chosen_seed = record->chosen_seed,
                   .clock = record->clock ? (char *)record->clock : "none",
                   .started = record->started ? record->started : tx->now,
                   .seats = setup->seats};
    for (int i = 0; i < row.seats; i++)
        if (!(row.seat[i].member = player_named(tx, record->players[i], imported, error)))
            return 0;
    Id game = db_game_add(tx->db, &row);
    db_imported_game_add(tx->db, game, record->id, record->club, record->contest,
                         record->contest_name);
    store_events(tx, game, record);
    return game ? game : refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
}

static bool store_end(WriteTx *tx, Game *game, const Record *record, GError **error)
{
    Verdict verdict = {ending_named(record->ending)};
    for (int i = 0; i < game->row.seats; i++)
        verdict.place[i] = record->places[i];
    game->row.ended = record->ended;
    club_store_verdict(tx, game, &verdict);
    Result result = result_of_game(game);
    result.origin = ORIGIN_IMPORT;
    result.awarded = record->awarded;
    return club_result_add(tx, &result, RATE_LATER, error);
}

bool club_import_record(WriteTx *tx, const Record *record, Imported *imported, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    if (has_record(tx->db, record)) {
        imported->known++;
        return true;
    }
    Id id = store_start(tx, record, imported, error);
    g_autoptr(Game) game = id ? game_load(tx->db, id, error) : NULL;
    imported->games++;
    return game && store_end(tx, game, record, error);
}

/* The same whichever player a list names first. */
static char *identity_of(const Result *result)
{
    GString *identity = g_string_new(result->kind);
    for (Id last = 0;;) {
        const ResultSeat *next = NULL;
        for (const ResultSeat *seat = result->seat; seat < result->seat + result->seats; seat++)
            if (seat->member > last && (!next || seat->member < next->member))
                next = seat;
        if (!next)
            return g_string_free(identity, false);
        g_string_append_printf(identity, " %" G_GINT64_FORMAT ":%d", next->member,
                               result->no_scores ? -next->place : next->score);
        last = next->member;
    }
}

typedef struct {
    Db *db;
    const char *identity;
    int count;
} Alike;

static bool count_alike(ResultOrder order, void *data)
{
    Alike *alike = data;
    Result stored = {0};
    g_autofree char *identity =
        db_result(alike->db, order.result, &stored) ? identity_of(&stored) : NULL;
    alike->count += g_strcmp0(identity, alike->identity) == 0;
    return true;
}

/* Two equal lines are two games, so a line is known only if that day has as many already. */
static bool has_result(WriteTx *tx, const Result *result, const ListedResult *listed,
                       Imported *imported)
{
    g_autofree char *identity = identity_of(result);
    Alike alike = {tx->db, identity};
    archive_search(tx->db,
                   &(Search){result->seat[0].member, result->seat[1].member,
                             .since = listed->day_start, .last = {listed->day_end, G_MAXINT64}},
                   count_alike, &alike);
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT " %s", listed->day_start, identity);
    int *times = g_hash_table_lookup(imported->listed, key);
    if (!times)
        g_hash_table_insert(imported->listed, g_steal_pointer(&key), times = g_new0(int, 1));
    return ++*times <= alike.count;
}

bool club_import_result(WriteTx *tx, const ListedResult *listed, Imported *imported, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    Result result = {.origin = ORIGIN_IMPORT,
                     .kind = listed->kind,
                     .ended = listed->ended,
                     .ending = listed->is_void ? ENDING_VOID : ENDING_PLAYED,
                     .no_scores = listed->no_scores,
                     .bar = listed->learning ? UNRATED_LEARNING : RATED,
                     .seats = listed->seats};
    for (int i = 0; i < listed->seats; i++) {
        result.seat[i] = (ResultSeat){player_named(tx, listed->players[i], imported, error),
                                      listed->scores[i], listed->places[i]};
        if (!result.seat[i].member)
            return false;
    }
    if (has_result(tx, &result, listed, imported)) {
        imported->known++;
        return true;
    }
    imported->results++;
    return club_result_add(tx, &result, RATE_LATER, error);
}
