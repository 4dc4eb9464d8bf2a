/* The engine's bots as members. One gets its row when it is first seated. Only the functions here
 * find a bot by name, so it takes part in friendly games and in nothing else. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

/* The person of that name, or else a bot that plays the game `kind`, or 0. */
Id club_player_named(WriteTx *tx, const char *kind, const char *name, GError **error);

/* The bot that the engine calls `bot`, if it plays this game, or 0. */
Id club_bot_member(WriteTx *tx, const GameKind *kind, const char *bot, GError **error);

/* For a name in an old game that no person holds: the bot of exactly that spelling, or 0. */
Id club_bot_spelled(WriteTx *tx, const char *name);

/* A person is about to take this name, so a bot that has it gets another. */
void club_bot_gives_way(WriteTx *tx, const char *name);

/* Queues the game for the bots if one is on turn. */
void club_call_bot(WriteTx *tx, const GameRow *game);

/* Queues it if a bot has yet to agree to count. */
void club_offer_to_bots(WriteTx *tx, const GameRow *game);
