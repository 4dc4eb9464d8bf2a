/* A finished game as one JSON object that proves itself. docs/programs/records.md explains the
 * format. */
#pragma once

#include "engine/play.h"

enum { RECORD_FORMAT = 1, RECORD_MOST_BYTES = 4 * 1024 * 1024 };

typedef struct {
    Event event;
    bool timeout; /* of a leaving seat */
    gint64 at;
} RecordEvent;

/* Text is borrowed: from `json` in a record that was read. What a brief record lacks is 0. */
typedef struct {
    Setup setup;
    const char *players[MAX_SEATS];
    GArray *events; /* of RecordEvent */
    const char *ending;
    int places[MAX_SEATS];

    const char *id; /* the same wherever this game's record goes */
    const char *club, *clock;
    const char *contest, *contest_name;
    gint64 started, ended;
    bool chosen_seed;
    bool awarded; /* an organiser set the places */
    json_t *json;
} Record;

/* The events must be legal. Hands, points and scores come from replaying them. */
json_t *record_write(const Record *record);

/* Reads UTF-8 text and replays it. The refusal names the first thing that is wrong. */
Record *record_verify(const char *text, GError **error);

void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)
