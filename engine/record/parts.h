/* What writing, reading and verifying a record share. */
#pragma once

#include "engine/record/record.h"

/* Checks the shape of `json`, which it takes over, and fills a Record without judging the play. */
Record *record_parse(json_t *json, GError **error);

/* A JSON string, or null in a game without hands. */
json_t *record_hand(const Play *play, int seat);

/* Applies an event and returns {points, hand}: what it scored, and what its seat then holds. */
json_t *record_apply(Play *play, const Event *event, GError **error);

/* Lists by seat. */
json_t *record_deal(const Play *play);
json_t *record_numbers(const int *numbers, int seats);
json_t *record_winners(const Record *record, const int *places);

/* The SHA-256 of all but `digest` itself. */
json_t *record_digest(const json_t *json);
