/* One turn of the bots: read a game, think with nothing held, then act as a member would. */
#pragma once

#include "daemon/store/club.h"
#include "engine/game.h"

typedef struct {
    Id game;
    int events;     /* how many it had when it was read */
    int turn;       /* 0 if no bot was on turn */
    char *move;     /* canonical */
    GError *damage; /* why no move can be made */
} BotTurn;

void bot_turn_clear(BotTurn *turn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BotTurn, bot_turn_clear)

/* Thinks about the game that has waited longest. False if there is none, or it can't be read. */
bool bot_turn_think(Club *club, BotTurn *turn);

/* Answers offers and plays the move, unless the game went on meanwhile. A damaged game is put off
 * for an hour. False if nothing could be stored: the game then still waits. */
bool bot_turn_play(Club *club, const BotTurn *turn);
