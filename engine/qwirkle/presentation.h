/* The entries of GameKind (see game.h) that face people. */
#pragma once

#include "engine/qwirkle/state.h"

bool qwirkle_read_move(const View *any, const char *line, Move *move, GError **error);
bool qwirkle_leaves_a_word(const View *any, const char *line);
bool qwirkle_is_move_word(const char *word);
void qwirkle_write_typed(const View *any, const Move *move, Language language, GString *out);

json_t *qwirkle_name_move(const Move *move, MoveText text);
int qwirkle_count_qwirkles(const View *before, const Move *move);
json_t *qwirkle_describe_move(const View *before, const Move *move);
json_t *qwirkle_describe(const View *any);

void qwirkle_write_diagram(const View *view, const Scene *scene, Language language, GString *out);
void qwirkle_draw(const View *view, const Scene *scene, Canvas *canvas);
json_t *qwirkle_guide(const View *any, const char *text);

/* A phrase with the holes {tile} and {square}. */
json_t *qwirkle_placed_phrase(const char *code, Tile tile, Square square);
