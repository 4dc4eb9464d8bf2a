/* The arithmetic of a ladder. An order is a GArray of gint64, one for each player, the top first.
 * Rungs count from 1, and 0 is off the ladder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Where one player goes. Those in between make room. All zero changes nothing. */
typedef struct {
    int from, to;
} Shift;

GArray *ladder_order_new(void);
int ladder_rung(const GArray *order, gint64 player);

/* These say what would happen, and ladder_shift does it. */
Shift ladder_joining(const GArray *order, gint64 player);
Shift ladder_leaving(const GArray *order, gint64 player);
Shift ladder_winning(const GArray *order, gint64 winner, gint64 loser);

/* The reverse shift undoes it. One that doesn't fit the order changes nothing. */
void ladder_shift(GArray *order, gint64 player, Shift shift);

typedef struct {
    int reach, reach_percent; /* how far up one may challenge: whichever is more */
    int most_out, most_in;
    gint64 pair_wait; /* seconds between a pair's games */
} LadderRules;

/* The highest rung that may be challenged from this one. */
int ladder_highest_in_reach(const LadderRules *rules, int rung);

typedef struct {
    int rung;
    bool leaving, resting;
    gint64 away_until; /* 0 unless on leave now */
    int out, in;       /* running challenges; `out` without those against someone on leave */
} Climber;

typedef struct {
    Climber challenger, defender;
    bool playing;      /* each other, on this ladder */
    gint64 last_ended; /* their last game there, or 0 */
} Challenge;

typedef enum {
    CHALLENGE_ALLOWED,
    CHALLENGER_OFF,
    DEFENDER_OFF,
    DEFENDER_NOT_ABOVE,
    DEFENDER_OUT_OF_REACH,
    PAIR_PLAYING,
    CHALLENGER_LEAVING,
    DEFENDER_LEAVING,
    CHALLENGER_RESTING,
    DEFENDER_RESTING,
    CHALLENGER_AWAY,
    DEFENDER_AWAY,
    PAIR_WAITING,
    CHALLENGER_FULL,
    DEFENDER_FULL,
} ChallengeBarKind;

typedef struct {
    ChallengeBarKind kind;
    gint64 until; /* 0 if no date is known. Of several bars with a date, it is the last to end. */
} ChallengeBar;

ChallengeBar ladder_bar(const LadderRules *rules, const Challenge *challenge, gint64 now);
