/* What a player does in a game, and all that follows in the same transaction: forced passes, the
 * next turn and its mail, or the end. Form, API and mail all call these. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"
#include "db/result.h"

/* For a game whose play is over. */
bool club_finish(WriteTx *tx, Game *game, GError **error);

/* How a result comes out. */
typedef struct {
    Ending ending;
    bool awarded;
    int place[MAX_SEATS];
} Verdict;

/* The verdict that follows from a game's events. The ending is ENDING_NONE while its play goes on.
 */
Verdict verdict_of_play(const Game *game);

/* Stores the ending, scores and places in the game's own rows, and nothing else. */
void club_store_verdict(WriteTx *tx, Game *game, const Verdict *verdict);

/* Ends a running game. `told` is an object of more values for the players' mail, or NULL. */
bool club_finish_as(WriteTx *tx, Game *game, const Verdict *verdict, const json_t *told,
                    GError **error);

/* Changes a stored result and replays what followed. `game` is NULL if it has none. */
bool club_finish_again(WriteTx *tx, Result *result, Game *game, const Verdict *verdict,
                       GError **error);

/* Before voiding a game: if it no longer replays, cuts it back to the events that do, so that it
 * can end and holds nothing up. Returns whether it was damaged. */
bool club_set_damage_aside(WriteTx *tx, Id game);

/* Applies and stores one event. `move` is for STORED_MOVE only. */
bool club_store_event(WriteTx *tx, Game *game, StoredKind kind, int seat, const Move *move,
                      GError **error);

/* The same, followed by club_advance. */
bool club_event(WriteTx *tx, Game *game, StoredKind kind, int seat, const Move *move,
                GError **error);

/* Plays the forced passes and stores the scores. Then it begins the next turn, or ends the game. */
bool club_advance(WriteTx *tx, Game *game, GError **error);

enum { LONGEST_CHAT = 1000 };

/* Loads a game that the actor plays in. */
Game *club_own_game(WriteTx *tx, Id id, GError **error);

/* Plays `typed` as the move of turn `turn`. The same move sent again succeeds and changes nothing,
 * since its sender may have lost our answer. */
bool club_play(WriteTx *tx, Game *game, int turn, const char *typed, GError **error);

bool club_resign(WriteTx *tx, Game *game, GError **error);

/* Offers to stop and count, or accepts the others' offer. */
bool club_agree(WriteTx *tx, Game *game, GError **error);

/* Withdraws one's own offer to count, or declines another's. Without an offer it does nothing. */
bool club_play_on(WriteTx *tx, Game *game, GError **error);

bool club_say(WriteTx *tx, Game *game, const char *text, GError **error);

enum { LONGEST_NOTE = 2000 };

/* `game` comes from club_own_game. Line breaks are kept; blank text removes the note. */
bool club_keep_note(WriteTx *tx, const Game *game, const char *text, GError **error);
