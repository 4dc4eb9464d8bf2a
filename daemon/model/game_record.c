#include "daemon/model/game_record.h"

#include "daemon/base/secret.h"
#include "db/archive.h"
#include "db/result.h"
#include "engine/record/record.h"

char *game_record_id(Db *db, const Game *game)
{
    json_auto_t *imported = db_imported_game(db, game->row.id);
    if (field_text(imported, "record"))
        return g_strdup(field_text(imported, "record"));
    g_autofree char *facts = g_strdup_printf("%s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                                             game->row.seed, game->row.id, game->row.started);
    return secret_hash(facts);
}

static GArray *events_of(const Game *game)
{
    GArray *events = g_array_sized_new(false, false, sizeof(RecordEvent), game->events->len);
    for (guint i = 0; i < game->events->len; i++) {
        const GameEvent *done = game_event(game, i);
        RecordEvent event = {done->event, done->kind == STORED_TIMEOUT, done->at};
        g_array_append_val(events, event);
    }
    return events;
}

json_t *game_record(const Club *club, Db *db, const Game *game)
{
    const GameRow *row = &game->row;
    Result result = {0};
    db_result(db, db_result_of_game(db, row->id), &result);
    json_auto_t *imported = db_imported_game(db, row->id);
    const char *contest = contest_kind_name(row->contest);
    g_autofree char *contest_name = contest ? db_contest_name(db, contest, row->contest_id) : NULL;
    g_autofree char *id = game_record_id(db, game);
    g_autoptr(GArray) events = events_of(game);
    Record record = {
        .setup = game->setup,
        .events = events,
        .ending = ending_name(row->ending),
        .id = id,
        .club =
            field_text(imported, "club") ? field_text(imported, "club") : club->settings->club.name,
        .clock = row->clock,
        .contest = imported ? field_text(imported, "contest") : contest,
        .contest_name = imported ? field_text(imported, "contest_name") : contest_name,
        .started = row->started,
        .ended = row->ended,
        .chosen_seed = row->chosen_seed,
        .awarded = result.awarded,
    };
    for (int i = 0; i < row->seats; i++) {
        record.players[i] = row->seat[i].name;
        record.places[i] = row->seat[i].place;
    }
    return record_write(&record);
}
