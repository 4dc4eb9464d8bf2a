/* Finding the stored result that a line of a list stands for. Two equal lines are two games, so
 * each result is given to one line of the list at most. */
#pragma once

#include "daemon/club/import.h"
#include "db/result.h"

typedef struct KnownLines KnownLines;

KnownLines *known_lines_new(Db *db);
void known_lines_free(KnownLines *known);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KnownLines, known_lines_free)

/* Each returns a result's id, or 0. Ask each for the whole list before the next, so that a looser
 * match never takes the result of a closer one. */

/* By the line as it was written when it was last imported. */
Id known_as_written(KnownLines *known, const ListedResult *line);

/* By day, players and outcome: a game played here or at a table, or one from another list.
 * `wanted` is the line as a result. */
Id known_as_stored(KnownLines *known, const ListedResult *line, const Result *wanted);

/* By day and players alone: a result without scores that was imported before lines were
 * remembered, and whose outcome an organiser has changed. */
Id known_as_corrected(KnownLines *known, const ListedResult *line, const Result *wanted);

void known_lines_remember(KnownLines *known, const ListedResult *line, Id result);

/* Call it before a result's date or scores change. If it was imported before lines were remembered,
 * this remembers the line that it stands for now. */
void known_lines_keep(WriteTx *tx, const Result *result);
