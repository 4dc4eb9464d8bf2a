/* Games, their seats, events and private notes as they are stored, and lists of games. */
#pragma once

#include "db/db.h"

enum { STORED_SEATS = 4 };

typedef enum {
    ENDING_NONE,
    ENDING_PLAYED,
    ENDING_RESIGNED,
    ENDING_TIMEOUT,
    ENDING_AGREED,
    ENDING_VOID,
} Ending;

/* "played" and so on; NULL for ENDING_NONE. */
const char *ending_name(Ending ending);
Ending ending_named(const char *name);

typedef enum { CONTEST_NONE, CONTEST_LADDER, CONTEST_TOURNAMENT, CONTEST_MATCH } ContestKind;

/* "ladder" and so on; NULL for CONTEST_NONE. */
const char *contest_kind_name(ContestKind kind);
ContestKind contest_kind_named(const char *name);

typedef struct {
    Id member;
    char *name;
    int score, place;
    bool gone, agrees, bot;
} Seat;

/* The member's seat, from 1, or 0 if they have none. */
int seat_of_member(const Seat *seats, int count, Id member);

/* For the files in db/: reads rows with a Seat's fields, closes the cursor, and returns how many.
 */
struct DbCursor;
int db_take_seats(struct DbCursor cursor, Seat *seats);

typedef struct {
    Id id;
    char *kind, *seed, *clock;
    int rules;
    json_t *options;
    bool chosen_seed;
    ContestKind contest;
    Id contest_id;
    Time started, turn_began, ended;
    int turn, on_turn;
    int events; /* how many there were when the row was read */
    Ending ending;
    int seats;
    Seat seat[STORED_SEATS]; /* seat 1 is at index 0 */
} GameRow;

bool db_game(Db *db, Id id, GameRow *game);
void game_row_clear(GameRow *game);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GameRow, game_row_clear)

/* See GAME_SUMMARY. */
json_t *db_game_summary(Db *db, Id id);

Id db_game_add(Db *db, const GameRow *game);

/* These store what can change: the turn and the ending; a seat's score, place and flags. */
void db_game_update(Db *db, const GameRow *game);
void db_seat_update(Db *db, const GameRow *game, int seat);

/* A forfeit is leaving because the game was awarded to another. */
typedef enum {
    STORED_MOVE,
    STORED_RESIGN,
    STORED_TIMEOUT,
    STORED_AGREE,
    STORED_FORFEIT
} StoredKind;

/* "move" and so on. */
const char *stored_kind_name(StoredKind kind);

typedef struct {
    StoredKind kind;
    int seat;
    const char *move;
    Time at;
} EventRow;

void db_event_add(Db *db, Id game, int number, const EventRow *event);

/* Moves the events numbered `from` and up out of the game, into a note. */
void db_events_set_aside(Db *db, Id game, int from);

/* Visits the first `most` events in order, until `visit` returns false; then it is false too. */
bool db_events(Db *db, Id game, int most, bool (*visit)(const EventRow *, void *), void *data);

/* What a list shows of the game `g`: {id, kind, turn, on_turn, turn_began, started, ended, ending,
 * seats: [{seat, member, name, score, place, gone}]}. For the files in db/. */
#define GAME_SUMMARY                                                                               \
    "g.id, g.kind, g.turn, g.on_turn, g.turn_began, g.started, g.ended, g.ending,"                 \
    " (SELECT json_group_array(json_object('seat', seat, 'member', member, 'name', name,"          \
    "   'score', score, 'place', place, 'gone', gone))"                                            \
    "  FROM (SELECT * FROM seat JOIN member ON member.id = member WHERE game = g.id"               \
    "   ORDER BY seat)) AS seats_json"

/* Summaries of the games that a member still plays in, the longest waiting first. */
json_t *db_games_running(Db *db, Id member);

/* In the same order: the ids of all those, and of those in which the member is on turn. */
GArray *db_running_game_ids(Db *db, Id member);
GArray *db_awaiting_game_ids(Db *db, Id member);

/* Summaries of a member's newest finished games. */
json_t *db_games_finished(Db *db, Id member, int most);

typedef struct {
    enum { GAMES_ALL, GAMES_PLAYING, GAMES_FINISHED } status;
    Id player;
    const char *kind;
    Id before;
    int most;
} GameFilter;

/* Their ids, newest first. */
GArray *db_games_find(Db *db, const GameFilter *filter);

/* For walking over all games: their number, and the next id after `id`, or 0. */
gint64 db_games_count(Db *db);
Id db_game_after(Db *db, Id id);
Id db_running_game_after(Db *db, Id id);

/* NULL if there is none. */
char *db_game_note(Db *db, Id game, Id member);

/* "" removes it. */
void db_game_note_set(Db *db, Id game, Id member, const char *text);
