/* A search of the archive as people write it: "games I won against Bram in 2025". The words are
 * in lookups.txt. */
#pragma once

#include "daemon/mail/in/answer.h"

bool archive_search_is_line(const char *line);

/* The search of such a line, as lookup_archive takes it. NULL with a refusal if a name fits no
 * member or several. */
json_t *archive_search_read(const Reply *reply, const CommandCall *call, GError **error);

/* The game whose name the word starts with, since a title may have a suffix. Or NULL. */
const GameKind *archive_search_game(const char *word);
