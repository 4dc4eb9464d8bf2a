/* The question after a game, the players' answers, and figures of the club's finished games. */
#pragma once

#include "db/db.h"

/* Notes: the game after which to ask, or FEEDBACK_ALL, and the organiser's own question. Without
 * the first, nothing is asked. */
#define FEEDBACK_AFTER_NOTE "feedback_after"
#define FEEDBACK_QUESTION_NOTE "feedback_question"
#define FEEDBACK_ALL "all"

/* "" is the default question. */
void db_feedback_ask(Db *db, Id game, const char *question);

/* {question, answer}, or NULL if nothing was asked after that game. */
json_t *db_feedback_of(Db *db, Id game, Id member);

/* "" removes the answer. */
void db_feedback_set(Db *db, Id game, Id member, const char *text, Time now);

/* In these two, `usual` is an object with each game's usual variant. */

/* [{id, game, kind, variant, rules, bots, moves, ending, seat, place, name, players, question,
 * answer, at}], newest first. A `before` of 0 starts at the newest. */
json_t *db_feedback_answers(Db *db, const json_t *usual, Id before, int most);

/* [{kind, variant, rules, seats, bots, games, moves, days, played, agreed, resigned, timeout, void,
 * first_share}]. The averages and the percentage leave void games out. */
json_t *db_variant_figures(Db *db, const json_t *usual);
