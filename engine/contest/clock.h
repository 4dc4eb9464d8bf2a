/* The arithmetic of a game's clock, in elapsed seconds. */
#pragma once

#include "engine/refusal.h"

typedef struct {
    enum { CLOCK_NONE, CLOCK_MOVE, CLOCK_BANK } kind;
    gint64 start; /* each turn's time, or the bank's start and ceiling */
    gint64 added; /* to the bank after each move */
} Clock;

/* Reads "none", "move=3d" or "bank=7d+1d", with the units s, m, h and d. */
bool clock_parse(const char *text, Clock *clock, GError **error);

/* A stretch in which a clock stands still. A list of them is sorted by `begins`, and may overlap.
 */
typedef struct {
    gint64 begins, ends;
} Stop;

/* How long a clock ran between two instants. */
gint64 clock_ran(const Stop *stops, size_t count, gint64 from, gint64 until);

/* The last instant at which a clock that starts at `from` has run for no more than `seconds`. */
gint64 clock_runs_out(const Stop *stops, size_t count, gint64 from, gint64 seconds);

/* The time for the next turn of a player who moved with `left` to spare. */
gint64 clock_after_move(const Clock *clock, gint64 left);

/* How much is left at a turn's reminder: one `part` of the turn's time, but at most `most`. */
gint64 clock_reminder_lead(gint64 turn_time, int part, gint64 most);

/* What a leave of `days` costs whoever comes back at `back`: whole days are refunded. */
int leave_cost(Stop leave, int days, gint64 back);

/* The two largest units as a list of phrases, which reads "6 days and 23 hours". */
json_t *clock_span_phrase(gint64 seconds);

/* Such as "3 days a move". */
json_t *clock_phrase(const Clock *clock);
