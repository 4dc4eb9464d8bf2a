#include "daemon/model/game.h"

#include "daemon/base/log.h"
#include "daemon/base/secret.h"
#include "db/archive.h"
#include "db/result.h"
#include "engine/record/record.h"

G_STATIC_ASSERT((int)STORED_SEATS == (int)MAX_SEATS);

typedef struct {
    Game *game;
    guint last; /* the number of the last event to come */
    GError **error;
} Replay;

static bool replay_event(const EventRow *row, void *data)
{
    Replay *replay = data;
    Game *game = replay->game;
    if (game->events->len + 1 == replay->last) {
        game->earlier = play_copy(game->play);
        game->earlier_events = game->events->len;
    }
    Move move = {0};
    return (!row->move || game->kind->parse_move(row->move, &move, replay->error)) &&
           game_apply(game, row->kind, row->seat, &move, row->at, replay->error);
}

static bool replay(Db *db, Game *game, int events, GError **error)
{
    const GameRow *row = &game->row;
    game->kind = game_kind_find(row->kind, error);
    if (!game->kind ||
        !setup_check(&game->setup, game->kind, row->options, row->seats, row->seed, error))
        return false;
    game->setup.rules_version = row->rules;
    game->play = play_new(&game->setup, error);
    if (!game->play)
        return false;
    game->status = play_status(game->play);
    Replay state = {game, (guint)MIN(events, row->events), error};
    return db_events(db, row->id, events, replay_event, &state);
}

Game *game_load_until(Db *db, Id id, int events, GError **error)
{
    g_autoptr(Game) game = g_new0(Game, 1);
    game->events = g_array_sized_new(false, false, sizeof(GameEvent), 64);
    if (!db_game(db, id, &game->row)) {
        refuse(error, REFUSED_NOT_FOUND, "game.not_found", NULL);
        return NULL;
    }
    g_autoptr(GError) damage = NULL;
    if (replay(db, game, events, &damage))
        return g_steal_pointer(&game);
    /* The engine's own refusal might name a hidden tile. */
    log_event("game %" G_GINT64_FORMAT " does not replay past event %u: %s", id, game->events->len,
              damage->message);
    refuse(error, REFUSED_CANNOT_STORE, "game.damaged", "{s:I, s:i}", "id", (json_int_t)id, "event",
           (int)game->events->len + 1);
    return NULL;
}

Game *game_load(Db *db, Id id, GError **error)
{
    return game_load_until(db, id, G_MAXINT, error);
}

void game_free(Game *game)
{
    game_row_clear(&game->row);
    setup_clear(&game->setup);
    g_clear_pointer(&game->play, play_free);
    g_clear_pointer(&game->earlier, play_free);
    g_array_unref(game->events);
    g_free(game);
}

int game_seat_of(const Game *game, Id member)
{
    return seat_of_member(game->row.seat, game->row.seats, member);
}

bool game_apply(Game *game, StoredKind kind, int seat, const Move *move, Time at, GError **error)
{
    static const EventKind KINDS[] = {[STORED_MOVE] = EVENT_MOVE,
                                      [STORED_RESIGN] = EVENT_LEAVE,
                                      [STORED_TIMEOUT] = EVENT_LEAVE,
                                      [STORED_AGREE] = EVENT_AGREE,
                                      [STORED_FORFEIT] = EVENT_LEAVE};
    Status before = game->status;
    if (seat < 1 || seat > before.seats)
        return refuse(error, REFUSED_FORBIDDEN, "game.not_a_player", NULL);
    GameEvent done = {{KINDS[kind], seat}, kind, before.turn, .at = at};
    if (kind == STORED_MOVE) {
        done.event.move = *move;
        done.forced = before.forced;
    }
    if (!play_apply(game->play, &done.event, error))
        return false;
    game->status = play_status(game->play);
    done.points = game->status.score[seat - 1] - before.score[seat - 1];
    g_array_append_val(game->events, done);
    return true;
}

Play *game_play_before(const Game *game, guint index)
{
    bool skips = game->earlier && game->earlier_events <= index;
    Play *play = skips ? play_copy(game->earlier) : play_new(&game->setup, NULL);
    for (guint i = skips ? game->earlier_events : 0; i < index; i++)
        play_apply(play, &game_event(game, i)->event, NULL);
    return play;
}

View *game_view_before(const Game *game, guint index, int seat)
{
    if (game->earlier && game->earlier_events == index)
        return play_view(game->earlier, seat);
    g_autoptr(Play) play = game_play_before(game, index);
    return play_view(play, seat);
}

char *game_record_id(Db *db, const Game *game)
{
    g_autoptr(ImportedGame) imported = db_imported_game(db, game->row.id);
    if (imported && imported->record)
        return g_strdup(imported->record);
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
    g_autoptr(ImportedGame) imported = db_imported_game(db, row->id);
    const char *contest = contest_kind_name(row->contest);
    g_autofree char *contest_name = contest ? db_contest_name(db, contest, row->contest_id) : NULL;
    g_autofree char *id = game_record_id(db, game);
    g_autoptr(GArray) events = events_of(game);
    Record record = {
        .setup = game->setup,
        .events = events,
        .ending = ending_name(row->ending),
        .id = id,
        .club = imported && imported->club ? imported->club : club->settings->club.name,
        .clock = row->clock,
        .contest = imported ? imported->contest : contest,
        .contest_name = imported ? imported->contest_name : contest_name,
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
