/* A tournament, and its groups ranked from their games as they stand. */
#pragma once

#include "daemon/model/match.h"
#include "db/board.h"
#include "db/tournament.h"

Tournament *tournament_load(Db *db, Id id, GError **error);

const TournamentFormat *tournament_format(const Tournament *tournament);

/* False only for a round robin by post, whose games all start at once. */
bool tournament_goes_by_rounds(const Tournament *tournament);

/* Whether a member can sign up now. After the start, they join in the next round. */
bool tournament_takes_entries(const Tournament *tournament);

/* Whether it is played with a variant for learning, whose results are not rated. */
bool tournament_is_for_learning(const Tournament *tournament);

/* NULL if the member has not signed up. */
const Entrant *tournament_entrant(const Tournament *tournament, Id member);

/* Whether the member has signed up and not withdrawn. */
bool tournament_has(const Tournament *tournament, Id member);

/* A list of names to show. */
json_t *tournament_winner_names(const Tournament *tournament);

/* `parts` divided by `of`, as a whole number where it is one. */
json_t *number_from_parts(int parts, int of);

/* A Keizer score to show, such as "14⅙". */
json_t *sixths_in_words(int sixths);

/* What a player is ranked by first, to show: their Keizer score, or else their points. */
json_t *tournament_total(const Tournament *tournament, const Tally *tally);

/* {seed, place, played, wins, points, tiebreak, total (see tournament_total), of_format}. The last
 * holds the figures that only this format has. */
json_t *tournament_figures(const Tournament *tournament, const GroupPlayer *player);

/* The phrase that names a round. A knock-out's last three have names of their own. */
json_t *tournament_round_name(const Tournament *tournament, int round);

OutcomeKind board_outcome(const Board *board);
bool board_has(const Board *board, Id member);

/* Only a round robin by post has other groups than number 1. */
typedef struct {
    int number;
    GArray *players;    /* of GroupPlayer, the best first; those who were struck come last */
    GArray *games;      /* of HeadToHead: the games by post */
    GArray *boards;     /* of Board: all games, forfeits, byes and absences */
    GroupState state;   /* for the format's functions; it points to the next two */
    Outcome *outcomes;  /* one for each board */
    Presence *presence; /* by seed, from index 0 */
    Id *members;        /* by seed, from index 0 */
} Group;

Group group_load(Db *db, const Tournament *tournament, int number);
void group_clear(Group *group);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Group, group_clear)

/* From a seed to its member, and back. Both give 0 if there is none. */
Id group_seeded(const Group *group, int seed);
int group_seed(const Group *group, Id member);

/* The number of boards that have no result yet. */
int group_waiting(const Group *group);

/* What a withdrawal would do now in the last group that the member plays in. */
typedef struct {
    int group;   /* 0 before the start */
    int running; /* the number of their games that would end */
    bool struck;
} Withdrawal;

Withdrawal tournament_withdrawal(Db *db, const Tournament *tournament, Id member);
