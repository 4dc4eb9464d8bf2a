/* The formats of a tournament. Each is a file that pairs a round and ranks the players, and a row
 * in TOURNAMENT_FORMATS. Players and rounds are numbered from 1, and a player's number is their
 * seed. A format keeps no state: everything follows from the outcomes so far. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int round;
    int first, second; /* by seat; a bye has no second */
} Pairing;

typedef enum {
    OUTCOME_PLAYED,
    OUTCOME_WAITING, /* paired, and without a result yet */
    OUTCOME_FORFEIT, /* the game never began, and one player wins it */
    OUTCOME_DOUBLE_FORFEIT,
    OUTCOME_VOID,
    OUTCOME_BYE, /* these two have no second player */
    OUTCOME_ABSENT,
} OutcomeKind;

/* "played", "waiting", "forfeit", "double_forfeit", "void", "bye" and "absent". */
extern const char *const OUTCOME_NAMES[];

typedef struct {
    int first, second;
    int first_halves; /* if played or forfeited: 2 if the first won, 1 for a draw */
    int round;
    OutcomeKind kind;
} Outcome;

/* What a player of the outcome scores in it, in halves. A bye is worth 2. */
int outcome_halves(const Outcome *outcome, int player);

/* Whether a player can be paired in the coming round. */
typedef enum { PLAYER_PRESENT, PLAYER_ABSENT, PLAYER_WITHDRAWN } Presence;

/* All that a format knows of a group of players. A player has no outcome in the rounds before they
 * entered, or after they withdrew or were knocked out. */
typedef struct {
    int players;
    bool twice;               /* each pair plays again with the seats turned */
    const Outcome *outcomes;  /* by round, and within a round in the order of the boards */
    size_t games;             /* the number of outcomes so far */
    const Presence *presence; /* player 1's is at index 0; NULL if all are present */
    bool ended;               /* no more games will be played */
} GroupState;

Presence group_presence(const GroupState *group, int player);

/* The highest round that has an outcome, or 0. */
int group_last_round(const GroupState *group);

/* Points are counted in halves, quarters and sixths, so that they compare exactly. */
typedef struct {
    bool struck;      /* set by the caller: none of their games counts, and their place is 0 */
    int played, wins; /* only a round robin counts forfeits in these */
    int halves;
    int quarters; /* Sonneborn-Berger */
    int place;    /* equal players share one, except in Keizer */
    int buchholz; /* Swiss: in halves */
    int sixths;   /* Keizer: the score, which is `value` plus what the player's terms earned */
    int value, next_value; /* Keizer: their value in that sum, and in the next round's */
    int out_in;            /* knock-out: the round that they lost, or 0 */
} Tally;

/* One round's part in a player's Swiss tie-breaks or Keizer score.
 *
 *             figure                                earned
 *     Swiss   what it adds to Buchholz, in halves   to Sonneborn-Berger, in quarters
 *     Keizer  the opponent's value, or else own     to the score, in sixths */
typedef struct {
    int player, round;
    OutcomeKind kind;
    int opponent; /* or 0 */
    int halves;   /* the player's result */
    int figure, earned;
    bool limited; /* Swiss: the figure was capped. Keizer: one absence too many. */
} Term;

typedef struct {
    const char *name; /* as it is stored, and in the API */

    /* The number of rounds, or the default if `open` is set. */
    int (*rounds)(int players, bool twice);
    /* Appends the round's boards to an array of Pairing, in order, and a bye last. False if the
     * round doesn't exist or can't be paired. */
    bool (*pair_round)(const GroupState *group, int round, GArray *pairings);
    /* Player 1's tally is at index 0. All fields but `struck` start at 0. */
    void (*rank)(const GroupState *group, Tally *tallies);
    /* May be NULL. Appends every player's Term for each round, the earliest first. */
    void (*explain)(const GroupState *group, GArray *terms);
    /* May be NULL. Appends the games that the last round needs besides those it has. */
    void (*pair_replays)(const GroupState *group, GArray *pairings);

    /* Only those present are paired, and the organiser may choose the number of rounds. In the
     * other formats a player who is not present is paired all the same, and forfeits. */
    bool open;
    /* It can go on without a last round, and takes newcomers by post too. */
    bool season;
    /* No pairing depends on a result. So by post all rounds start at once, pairs may play twice,
     * a large field is split into groups, and an early withdrawal strikes a player's games. */
    bool all_play_all;
} TournamentFormat;

typedef enum {
    FORMAT_ROUND_ROBIN,
    FORMAT_SWISS,
    FORMAT_KNOCKOUT,
    FORMAT_KEIZER,
    FORMAT_COUNT
} FormatKind;

extern const TournamentFormat TOURNAMENT_FORMATS[FORMAT_COUNT];

/* False if no format has this name. */
bool format_named(const char *name, FormatKind *format);

/* Adds the outcomes to `played`, `wins` and `halves`. */
void tallies_count_points(const GroupState *group, Tally *tallies);

/* Sets each place to one more than the number of players who are ahead. */
void tallies_place(Tally *tallies, int players, bool (*is_ahead)(const Tally *, const Tally *));
