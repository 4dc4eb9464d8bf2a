#include "daemon/club/import.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/desk.h"
#include "daemon/club/game.h"
#include "daemon/club/known_lines.h"
#include "daemon/club/member.h"
#include "daemon/club/result.h"
#include "daemon/model/archive.h"
#include "daemon/model/game.h"
#include "db/import.h"

Imported imported_new(void)
{
    return (Imported){.new_names = json_array(),
                      .former_names = json_array(),
                      .added = json_array(),
                      .skipped = json_array(),
                      .players = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void imported_clear(Imported *imported)
{
    json_decref(imported->new_names);
    json_decref(imported->former_names);
    json_decref(imported->added);
    json_decref(imported->skipped);
    g_hash_table_unref(imported->players);
    g_clear_pointer(&imported->names, name_index_free);
}

static void note_new_name(Db *db, const char *name, Imported *imported)
{
    if (!imported->names) {
        json_auto_t *people = db_members(db), *players = db_archive_players(db);
        json_array_extend(people, players);
        imported->names = name_index_new(people);
    }
    json_array_append_new(imported->new_names,
                          json_pack("{s:s, s:o}", "name", name, "resembles",
                                    name_index_resembling(imported->names, name)));
    name_index_add(imported->names, name);
}

/* A name that nobody has now stays with the member who last had it. */
static Id find_player(WriteTx *tx, const char *name, Imported *imported, GError **error)
{
    bool held = db_name_holder(tx->db, name);
    g_autoptr(Member) former = held ? NULL : db_member(tx->db, db_former_holder(tx->db, name));
    if (former) {
        json_array_append_new(imported->former_names,
                              json_pack("{s:s, s:s?}", "name", name, "now",
                                        former->standing == STANDING_ERASED ? NULL : former->name));
        return former->id;
    }
    Id member = club_member_find_or_add_past(tx, name, error);
    if (member && !held)
        note_new_name(tx->db, name, imported);
    return member;
}

static Id player_named(WriteTx *tx, const char *name, Imported *imported, GError **error)
{
    g_autofree char *tidy = input_line(name);
    const Id *met = g_hash_table_lookup(imported->players, tidy);
    Id member = met ? *met : find_player(tx, tidy, imported, error);
    if (member && !met)
        g_hash_table_insert(imported->players, g_steal_pointer(&tidy),
                            g_memdup2(&member, sizeof member));
    return member;
}

/* It shows the result as it is stored, so with today's names and any correction. */
static void sample(Db *db, json_t *samples, Id id)
{
    json_auto_t *result =
        json_array_size(samples) < IMPORT_SAMPLES ? db_result_summary(db, id) : NULL;
    if (!result)
        return;
    json_t *seats = json_array();
    int winners = 0;
    EACH_ITEM(seat, json_object_get(result, "seats"))
        winners += field_int(seat, "place") == 1;
    EACH_ITEM(seat, json_object_get(result, "seats")) {
        json_t *score = json_is_integer(json_object_get(seat, "score"))
                            ? json_sprintf("%d", (int)field_int(seat, "score"))
                            : NULL;
        json_array_append_new(seats, json_pack("{s:s, s:o?, s:b}", "name", field_text(seat, "name"),
                                               "score", score, "won",
                                               winners == 1 && field_int(seat, "place") == 1));
    }
    json_array_append_new(samples, json_pack("{s:O, s:b, s:b, s:o}", "ended",
                                             json_object_get(result, "ended"), "void", !winners,
                                             "drawn", winners > 1, "seats", seats));
}

static void note_known(WriteTx *tx, Id result, Imported *imported)
{
    imported->known++;
    sample(tx->db, imported->skipped, result);
}

static Id add_result(WriteTx *tx, const Result *result, Imported *imported, GError **error)
{
    Id id = club_result_add(tx, result, RATE_LATER, error);
    if (!id)
        return 0;
    if (!imported->id) {
        imported->id = db_import_add(tx->db, IMPORT_RESULTS, tx->now);
        club_journal(tx, phrase("import.deed.added", "{s:I}", "number", (json_int_t)imported->id),
                     0, "");
    }
    db_import_add_result(tx->db, imported->id, id);
    *(result->game ? &imported->games : &imported->results) += 1;
    sample(tx->db, imported->added, id);
    return id;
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

static Id game_of_record(Db *db, const Record *record)
{
    g_autoptr(GArray) candidates = db_games_with_seed(db, record->setup.seed);
    EACH_OF(Id, id, candidates) {
        g_autoptr(Game) game = game_load(db, *id, NULL);
        if (game && is_record_of(db, record, game))
            return *id;
    }
    return 0;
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

static bool store_end(WriteTx *tx, Game *game, const Record *record, Imported *imported,
                      GError **error)
{
    Verdict verdict = {ending_named(record->ending)};
    for (int i = 0; i < game->row.seats; i++)
        verdict.place[i] = record->places[i];
    game->row.ended = record->ended;
    club_store_verdict(tx, game, &verdict);
    Result result = result_of_game(game);
    result.origin = ORIGIN_IMPORT;
    result.awarded = record->awarded;
    return add_result(tx, &result, imported, error);
}

bool club_import_record(WriteTx *tx, const Record *record, Imported *imported, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    Id known = game_of_record(tx->db, record);
    if (known) {
        note_known(tx, db_result_of_game(tx->db, known), imported);
        return true;
    }
    Id id = store_start(tx, record, imported, error);
    g_autoptr(Game) game = id ? game_load(tx->db, id, error) : NULL;
    return game && store_end(tx, game, record, imported, error);
}

typedef struct {
    WriteTx *tx;
    Imported *imported;
    KnownLines *known;
} List;

static bool result_of_line(const List *list, const ListedResult *line, Result *result,
                           GError **error)
{
    *result = (Result){.origin = ORIGIN_IMPORT,
                       .kind = line->kind,
                       .ended = line->ended,
                       .ending = line->is_void ? ENDING_VOID : ENDING_PLAYED,
                       .no_scores = line->no_scores,
                       .bar = line->learning ? UNRATED_LEARNING : RATED,
                       .seats = line->seats};
    for (int i = 0; i < line->seats; i++) {
        result->seat[i] =
            (ResultSeat){player_named(list->tx, line->players[i], list->imported, error),
                         line->scores[i], line->places[i]};
        if (!result->seat[i].member)
            return false;
    }
    return true;
}

/* The whole list goes through each pass in turn; known_lines.h says why. */
typedef enum { PASS_WRITTEN, PASS_STORED, PASS_REST, PASSES } Pass;

/* The line's result, or 0 if this pass finds none or refuses it. */
static Id take_line(const List *list, const ListedResult *line, Pass pass, GError **error)
{
    Result result = {0};
    if (pass != PASS_WRITTEN && !result_of_line(list, line, &result, error))
        return 0;
    Id id = pass == PASS_WRITTEN  ? known_as_written(list->known, line)
            : pass == PASS_STORED ? known_as_stored(list->known, line, &result)
                                  : known_as_corrected(list->known, line, &result);
    if (id)
        note_known(list->tx, id, list->imported);
    else if (pass == PASS_REST)
        id = add_result(list->tx, &result, list->imported, error);
    if (id && pass != PASS_WRITTEN)
        known_lines_remember(list->known, line, id);
    return id;
}

bool club_import_list(WriteTx *tx, GArray *lines, Imported *imported, LineRefused refused,
                      void *data, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    g_autoptr(KnownLines) known = known_lines_new(tx->db);
    g_autofree bool *taken = g_new0(bool, lines->len);
    for (Pass pass = PASS_WRITTEN; pass < PASSES; pass++)
        for (guint i = 0; i < lines->len; i++) {
            const ListedResult *line = &g_array_index(lines, ListedResult, i);
            g_autoptr(GError) why = NULL;
            taken[i] = taken[i] || take_line(&(List){tx, imported, known}, line, pass, &why);
            if (why && pass == PASS_REST)
                refused(line, why, data);
        }
    return true;
}

static void remove_tags(Db *db, Id id)
{
    Result result = {0};
    if (!db_result(db, id, &result))
        return;
    g_autoptr(Game) game = result.game ? game_load(db, result.game, NULL) : NULL;
    g_auto(GStrv) tags =
        archive_tags(&result, game ? variant_of(game->kind, game->setup.options) : NULL);
    for (char **tag = tags; *tag; tag++)
        db_tag_remove(db, *tag, (ResultOrder){result.ended, id});
}

int club_import_undo(WriteTx *tx, Id id, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return 0;
    json_auto_t *import = db_import(tx->db, id);
    if (g_strcmp0(field_text(import, "subject"), "results") != 0)
        return refuse(error, REFUSED_NOT_FOUND, "import.unknown", NULL);
    if (field_int(import, "undone"))
        return refuse(error, REFUSED_TOO_LATE, "import.undone_before", NULL);
    g_autoptr(GArray) results = db_import_results(tx->db, id);
    EACH_OF(Id, result, results)
        remove_tags(tx->db, *result);
    db_import_remove_results(tx->db, id);
    db_import_set_undone(tx->db, id, tx->now);
    club_ratings_replay(tx);
    club_journal(tx, phrase("import.deed.undone", "{s:I}", "number", (json_int_t)id), 0, "");
    return (int)field_int(import, "added");
}
