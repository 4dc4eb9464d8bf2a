/* All that the bots do in the background: their moves first, and reviews in between. */
#pragma once

#include "daemon/store/club.h"
#include "engine/game.h"

enum { THINKING_NICENESS = 10 };

/* Runs `think` on a thread of low priority and waits for it. Call it outside any transaction: a
 * slow thread that held one would keep other requests waiting. */
void think_gently(void (*think)(void *data), void *data);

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

typedef struct BotWork BotWork;

BotWork *bot_work_new(Club *club);
void bot_work_free(BotWork *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BotWork, bot_work_free)

/* Makes or reviews one move. False if there is nothing to do for now. */
bool bot_work_step(BotWork *work);
