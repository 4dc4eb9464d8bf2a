/* Adding games and results from elsewhere, and undoing that, for organisers. Whatever is here
 * already is skipped. A player who is no member becomes a past member. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/game.h"
#include "engine/name.h"
#include "engine/record/record.h"

enum { IMPORT_SAMPLES = 20 };

/* What one import has done so far. */
typedef struct {
    Id id; /* 0 until it adds something */
    int games, results, known;
    json_t *new_names;    /* [{name, resembles}] */
    json_t *former_names; /* [{name, now}], where `now` is null for an erased member */
    /* The first few of each: [{ended, void, drawn, seats: [{name, score, won}]}] */
    json_t *added, *skipped;
    GHashTable *players; /* the Id for each name that has come up */
    NameIndex *names;    /* made when the first new name comes up */
} Imported;

Imported imported_new(void);
void imported_clear(Imported *imported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Imported, imported_clear)

/* A line of an old list. Text is borrowed. */
typedef struct {
    const char *kind;
    int line;
    guint32 day; /* as g_date_get_julian counts, which no change of time zone affects */
    Time day_start, day_end, ended;
    int seats;
    const char *players[STORED_SEATS];
    int scores[STORED_SEATS], places[STORED_SEATS]; /* places of 0 follow from the scores */
    bool no_scores, is_void, learning;
} ListedResult;

/* After these two, the transaction must end with club_ratings_replay. */
bool club_import_record(WriteTx *tx, const Record *record, Imported *imported, GError **error);

/* `lines` are the ListedResults of one list. Each that can't be taken goes to `refused`, and the
 * caller must then undo the transaction. */
typedef void (*LineRefused)(const ListedResult *line, const GError *why, void *data);
bool club_import_list(WriteTx *tx, GArray *lines, Imported *imported, LineRefused refused,
                      void *data, GError **error);

/* Removes the results and games that an import added, and the past members who have no others.
 * Returns how many results that were, or 0 and a refusal. */
int club_import_undo(WriteTx *tx, Id id, GError **error);
