/* Moves and positions as text: canonical, and as a person would type them. */
#pragma once

#include "engine/kwantum/rules.h"

/* No square is read beyond this, which keeps the arithmetic far from overflow. */
enum { FARTHEST_SQUARE = 1000000 };

typedef struct {
    char text[4];
} PieceCode;

/* "Y3", which is "G3" in Dutch. The English one is canonical. */
PieceCode kwantum_piece_code(int piece, Language language);

void kwantum_write_action(const Action *action, GString *out);
void kwantum_write_typed(const Action *action, Language language, GString *out);
void kwantum_write_table(const Table *table, GString *out);

/* These take exactly what is written above, and nothing like it. */
bool kwantum_parse_action(const char *text, Action *action);
/* Adds one piece of a position, such as "Y1@0,0:N:w", to the table, and returns it or NO_PIECE. */
int kwantum_parse_placed(const char *text, Table *table);
