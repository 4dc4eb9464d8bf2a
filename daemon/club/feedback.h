/* The question that an organiser can have put to the players after each game. */
#pragma once

#include "daemon/model/game.h"
#include "daemon/store/write_tx.h"

/* `after` is a game's name, "all" or "none". A `question` of "" is the default one. */
bool club_feedback_configure(WriteTx *tx, const char *after, const char *question, GError **error);

/* For a game that has just ended. It keeps the question that it gets now. */
void club_feedback_ask(WriteTx *tx, const GameRow *game);

bool club_feedback_is_asked(WriteTx *tx, const Game *game);

/* For a game of the actor's own. It replaces their earlier answer, and "" removes that. */
bool club_feedback_answer(WriteTx *tx, const Game *game, const char *text, GError **error);
