/* Adding games and results from elsewhere, for organisers. Whatever is here already is skipped. A
 * player who is no member becomes a past member. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/game.h"
#include "engine/record/record.h"

typedef struct {
    int games, results, known;
    json_t *new_names;
    GHashTable *listed; /* how often each result has come up in the list being imported */
} Imported;

Imported imported_new(void);
void imported_clear(Imported *imported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Imported, imported_clear)

/* A line of an old list. Text is borrowed. */
typedef struct {
    const char *kind;
    Time day_start, day_end, ended;
    int seats;
    const char *players[STORED_SEATS];
    int scores[STORED_SEATS], places[STORED_SEATS]; /* places of 0 follow from the scores */
    bool no_scores, is_void, learning;
} ListedResult;

/* The transaction must end with club_ratings_replay. */
bool club_import_record(WriteTx *tx, const Record *record, Imported *imported, GError **error);
bool club_import_result(WriteTx *tx, const ListedResult *listed, Imported *imported,
                        GError **error);
