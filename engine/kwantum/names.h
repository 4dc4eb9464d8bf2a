/* Values for the holes of phrases. Each is the caller's. */
#pragma once

#include "engine/kwantum/rules.h"

json_t *kwantum_name_piece(int piece); /* "yellow 3" */
json_t *kwantum_name_pieces(Pieces some);
json_t *kwantum_name_unit(Pieces unit); /* a piece, or "the block of ..." */
json_t *kwantum_name_code(int piece);   /* "Y3" */
json_t *kwantum_name_square(Square square);
json_t *kwantum_name_heading(int heading);
json_t *kwantum_name_side(Side side);
json_t *kwantum_name_spin(bool black); /* "white spin" */
json_t *kwantum_name_frame(const Rules *rules);

/* A phrase with this code, and these holes where the move has them: piece, other, twin, heading,
 * square, facing and spin. */
json_t *kwantum_phrase_about(const char *code, const Action *action);

/* "turn yellow 3" */
json_t *kwantum_name_action(const Action *action);

/* A piece that lies, in full, with its ties. */
json_t *kwantum_label_piece(const Rules *rules, const Table *table, const Ties *ties, int piece);

/* True if there is no fault. Otherwise refuses, with these holes: pieces, count (of them), others,
 * square, column, row, frame, pull and best. */
bool kwantum_allows(const Rules *rules, Legality legality, GError **error);
