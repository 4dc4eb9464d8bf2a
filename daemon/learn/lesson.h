/* A guided game from a game's lessons.json: a scripted opening, then free play against a bot.
 * Nothing is stored: a lesson is opened anew from the moves so far. */
#pragma once

#include "daemon/model/move_list.h"

typedef struct {
    const GameKind *kind;
    json_t *all; /* the game's lessons */
    size_t index;
    int seat; /* the learner's: 1 or 2 */
    MoveList *move_list;
} Lesson;

/* [{name, number, url, words, title, about}]: `words` is the template that has a lesson's
 * sentences, and `title` and `about` are the scopes that pick those two from it. */
json_t *lessons_listed(const GameKind *kind);

/* Replays `moves` (see move_list_new), and plays on until the learner has a choice or the game
 * ends. */
Lesson *lesson_open(const GameKind *kind, const char *name, const char *moves, GError **error);
void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

/* The script's next entry, or NULL once the game has left the script or run past its end. */
const json_t *lesson_scripted(const Lesson *lesson);

/* The scripted move, or else the bot's, for the seat on turn. */
Move lesson_advice(const Lesson *lesson);

/* The index of the learner's last move that was not forced, or -1. */
int lesson_last_choice(const Lesson *lesson);

/* {part, step, steps}: what the coach says now. Past the script `part` is "free" for one turn, then
 * "tip", and at last "end". */
json_t *lesson_coach(const Lesson *lesson);
