#include "db/game.h"

#include "db/names.h"
#include "db/sql.h"

static const char *const ENDINGS[] = {NULL, "played", "resigned", "timeout", "agreed", "void"};
static const char *const CONTESTS[] = {NULL, "ladder", "tournament", "match"};
static const char *const EVENT_KINDS[] = {"move", "resign", "timeout", "agree", "forfeit"};

const char *ending_name(Ending ending)
{
    return ENDINGS[ending];
}

Ending ending_named(const char *name)
{
    return POSITION_IN(ENDINGS, name);
}

const char *contest_kind_name(ContestKind kind)
{
    return CONTESTS[kind];
}

ContestKind contest_kind_named(const char *name)
{
    return POSITION_IN(CONTESTS, name);
}

const char *stored_kind_name(StoredKind kind)
{
    return EVENT_KINDS[kind];
}

int seat_of_member(const Seat *seats, int count, Id member)
{
    for (int i = 0; member && i < count; i++)
        if (seats[i].member == member)
            return i + 1;
    return 0;
}

int db_take_seats(DbCursor cursor, Seat *seats)
{
    g_auto(DbCursor) row = cursor;
    int count = 0;
    while (count < STORED_SEATS && db_next(&row)) {
        Seat *seat = &seats[count++];
        seat->member = db_take_int(&row);
        seat->name = g_strdup(db_take_text(&row));
        seat->score = (int)db_take_int(&row);
        seat->place = (int)db_take_int(&row);
        seat->gone = db_take_int(&row);
        seat->agrees = db_take_int(&row);
        seat->bot = db_take_int(&row);
    }
    return count;
}

bool db_game(Db *db, Id id, GameRow *game)
{
    *game = (GameRow){id};
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT kind, rules, options, seed, chosen_seed, started, turn,"
                  " on_turn, turn_began, ending, ended, clock, contest, contest_id,"
                  " (SELECT max(number) FROM event WHERE game = ?1) FROM game WHERE id = ?1",
                  DB_INT(id));
    if (!db_next(&row))
        return false;
    game->kind = g_strdup(db_take_text(&row));
    game->rules = (int)db_take_int(&row);
    game->options = db_take_json(&row);
    game->seed = g_strdup(db_take_text(&row));
    game->chosen_seed = db_take_int(&row);
    game->started = db_take_int(&row);
    game->turn = (int)db_take_int(&row);
    game->on_turn = (int)db_take_int(&row);
    game->turn_began = db_take_int(&row);
    game->ending = ending_named(db_take_text(&row));
    game->ended = db_take_int(&row);
    game->clock = g_strdup(db_take_text(&row));
    game->contest = contest_kind_named(db_take_text(&row));
    game->contest_id = db_take_int(&row);
    game->events = (int)db_take_int(&row);
    game->seats = db_take_seats(
        db_select(db,
                  "SELECT member, name, score, place, gone, agrees, bot IS NOT NULL"
                  " FROM seat JOIN member ON member.id = member WHERE game = ? ORDER BY seat",
                  DB_INT(id)),
        game->seat);
    return !db_failure(db);
}

void game_row_clear(GameRow *game)
{
    g_free(game->kind);
    g_free(game->seed);
    g_free(game->clock);
    json_decref(game->options);
    for (int i = 0; i < game->seats; i++)
        g_free(game->seat[i].name);
    *game = (GameRow){0};
}

json_t *db_game_summary(Db *db, Id id)
{
    return db_row(db, "SELECT " GAME_SUMMARY " FROM game g WHERE id = ?", DB_INT(id));
}

Id db_game_add(Db *db, const GameRow *game)
{
    Id id = db_insert(db,
                      "INSERT INTO game (kind, rules, options, seed, chosen_seed, started, turn,"
                      " on_turn, turn_began, clock, contest, contest_id)"
                      " VALUES (?, ?, ?, ?, ?, ?6, 0, 0, ?6, ?, ?, ?)",
                      DB_TEXT(game->kind), DB_INT(game->rules), DB_JSON(game->options),
                      DB_TEXT(game->seed), DB_INT(game->chosen_seed), DB_INT(game->started),
                      DB_TEXT(game->clock), DB_TEXT(contest_kind_name(game->contest)),
                      DB_OPTIONAL(game->contest_id));
    for (int i = 0; i < game->seats; i++)
        db_run(db, "INSERT INTO seat (game, seat, member) VALUES (?, ?, ?)", DB_INT(id),
               DB_INT(i + 1), DB_INT(game->seat[i].member));
    return id;
}

void db_game_update(Db *db, const GameRow *game)
{
    /* Naming the ending makes SQLite rewrite its indexes, which a plain move can do without. */
    db_run(db, "UPDATE game SET turn = ?, on_turn = ?, turn_began = ? WHERE id = ?",
           DB_INT(game->turn), DB_INT(game->on_turn), DB_INT(game->turn_began), DB_INT(game->id));
    if (game->ending)
        db_run(db, "UPDATE game SET ending = ?, ended = ? WHERE id = ?",
               DB_TEXT(ending_name(game->ending)), DB_INT(game->ended), DB_INT(game->id));
}

void db_seat_update(Db *db, const GameRow *game, int seat)
{
    const Seat *row = &game->seat[seat - 1];
    db_run(db, "UPDATE seat SET score = ?, gone = ?, agrees = ? WHERE game = ? AND seat = ?",
           DB_INT(row->score), DB_INT(row->gone), DB_INT(row->agrees), DB_INT(game->id),
           DB_INT(seat));
    if (game->ending)
        db_run(db, "UPDATE seat SET place = ? WHERE game = ? AND seat = ?", DB_INT(row->place),
               DB_INT(game->id), DB_INT(seat));
}

void db_event_add(Db *db, Id game, int number, const EventRow *event)
{
    db_run(db, "INSERT INTO event (game, number, kind, seat, move, at) VALUES (?, ?, ?, ?, ?, ?)",
           DB_INT(game), DB_INT(number), DB_TEXT(EVENT_KINDS[event->kind]), DB_INT(event->seat),
           DB_TEXT(event->move), DB_INT(event->at));
}

void db_events_set_aside(Db *db, Id game, int from)
{
    db_run(db,
           "INSERT INTO note (name, value) SELECT printf('game %d from event %d', ?1, ?2),"
           " json_group_array(json_array(number, kind, seat, move, at))"
           " FROM event WHERE game = ?1 AND number >= ?2",
           DB_INT(game), DB_INT(from));
    db_run(db, "DELETE FROM event WHERE game = ? AND number >= ?", DB_INT(game), DB_INT(from));
    db_run(db, "DELETE FROM review WHERE game = ?", DB_INT(game));
}

bool db_events(Db *db, Id game, int most, bool (*visit)(const EventRow *, void *), void *data)
{
    g_auto(DbCursor) row = db_select(
        db, "SELECT kind, seat, move, at FROM event WHERE game = ? AND number <= ? ORDER BY number",
        DB_INT(game), DB_INT(most));
    while (db_next(&row)) {
        EventRow event = {POSITION_IN(EVENT_KINDS, db_take_text(&row))};
        event.seat = (int)db_take_int(&row);
        event.move = db_take_text(&row);
        event.at = db_take_int(&row);
        if (!visit(&event, data))
            return false;
    }
    return true;
}

#define FROM_RUNNING                                                                               \
    " FROM seat s INDEXED BY seat_playing JOIN game g ON g.id = s.game"                            \
    " WHERE s.member = ? AND s.place IS NULL AND NOT s.gone"
#define LONGEST_WAITING_FIRST " ORDER BY g.turn_began, g.id"

json_t *db_games_running(Db *db, Id member)
{
    return db_rows(db, "SELECT " GAME_SUMMARY FROM_RUNNING LONGEST_WAITING_FIRST, DB_INT(member));
}

GArray *db_running_game_ids(Db *db, Id member)
{
    return db_ids(db, "SELECT g.id" FROM_RUNNING LONGEST_WAITING_FIRST, DB_INT(member));
}

GArray *db_awaiting_game_ids(Db *db, Id member)
{
    return db_ids(db, "SELECT g.id" FROM_RUNNING " AND g.on_turn = s.seat" LONGEST_WAITING_FIRST,
                  DB_INT(member));
}

json_t *db_games_finished(Db *db, Id member, int most)
{
    return db_rows(db,
                   "SELECT " GAME_SUMMARY " FROM seat s JOIN game g ON g.id = s.game"
                   " WHERE s.member = ? AND s.place IS NOT NULL ORDER BY s.game DESC LIMIT ?",
                   DB_INT(member), DB_INT(most));
}

GArray *db_games_find(Db *db, const GameFilter *filter)
{
    static const char *const STATUS[] = {"", " AND ending IS NULL", " AND ending IS NOT NULL"};
    g_autofree char *sql = g_strconcat(
        filter->player ? "SELECT s.game AS id FROM seat s CROSS JOIN game g ON g.id = s.game"
                         " WHERE member = ?1 AND s.game < ?2"
                       : "SELECT id FROM game WHERE id < ?2",
        STATUS[filter->status], filter->kind ? " AND kind = ?3" : "", " ORDER BY 1 DESC LIMIT ?4",
        NULL);
    return db_ids(db, g_intern_string(sql), DB_INT(filter->player),
                  DB_INT(filter->before ? filter->before : G_MAXINT64), DB_TEXT(filter->kind),
                  DB_INT(filter->most));
}

gint64 db_games_count(Db *db)
{
    return db_int(db, "SELECT count(*) FROM game");
}

Id db_game_after(Db *db, Id id)
{
    return db_int(db, "SELECT min(id) FROM game WHERE id > ?", DB_INT(id));
}

Id db_running_game_after(Db *db, Id id)
{
    return db_int(db, "SELECT min(id) FROM game WHERE id > ? AND ending IS NULL", DB_INT(id));
}

char *db_game_note(Db *db, Id game, Id member)
{
    return db_text(db, "SELECT text FROM game_note WHERE member = ? AND game = ?", DB_INT(member),
                   DB_INT(game));
}

void db_game_note_set(Db *db, Id game, Id member, const char *text)
{
    if (*text)
        db_run(db, "REPLACE INTO game_note (member, game, text) VALUES (?, ?, ?)", DB_INT(member),
               DB_INT(game), DB_TEXT(text));
    else
        db_run(db, "DELETE FROM game_note WHERE member = ? AND game = ?", DB_INT(member),
               DB_INT(game));
}
