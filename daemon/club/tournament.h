/* A tournament, from its sign-up to its end. */
#pragma once

#include "daemon/club/start.h"
#include "daemon/store/write_tx.h"

enum { LONGEST_TOURNAMENT_NAME = 80, MOST_ENTRANTS = 256, MOST_ROUNDS = 200 };

typedef struct {
    const char *name;
    GamePlan plan;      /* its kind, options and clock */
    bool twice;         /* a double round robin */
    const char *starts; /* the day, such as "2026-03-17"; with NULL an organiser starts it */
    bool announce;      /* mails every member that they can sign up */
    const char *format; /* a format's name; NULL is a round robin */
    int rounds;     /* for Swiss and Keizer; 0 is the default, or a season at tables with no end */
    bool at_tables; /* otherwise by post */
} TournamentPlan;

/* For organisers. Opens the sign-up, and returns the tournament's id or 0. */
Id club_tournament_create(WriteTx *tx, const TournamentPlan *wanted, GError **error);

/* These two are for the member and for organisers, and doing them again changes nothing. After the
 * start, withdrawing ends the member's games in it, and tournament_takes_entries says who may
 * enter. */
bool club_tournament_enter(WriteTx *tx, Id id, Id member, GError **error);
bool club_tournament_withdraw(WriteTx *tx, Id id, Id member, GError **error);

/* Withdraws several members at once, from an array of Id. Each is judged by the games as they stood
 * before, and a game between two of them is void, so their order doesn't matter. */
bool club_tournament_withdraw_all(WriteTx *tx, Id id, const GArray *members, GError **error);

/* For organisers. Its running games are void. */
bool club_tournament_cancel(WriteTx *tx, Id id, GError **error);

/* Starts a tournament on its day, or cancels it if it has too few players. */
bool club_tournament_timer(WriteTx *tx, Id tournament, GError **error);

/* For organisers. Closes the sign-up and fixes the seeds. By post it starts the first round, or
 * all games of a round robin. At tables club_round_pair does that. */
bool club_tournament_start(WriteTx *tx, Id id, GError **error);

/* For organisers, at tables. Ends it with the rounds that were played, once every board has a
 * result. This is how a season ends. A knock-out can't end early. */
bool club_tournament_end(WriteTx *tx, Id id, GError **error);

/* Call it after any change of a result. It starts what is due: a replay, the next round by post or
 * the final. What has started stands. If nothing is left it ends the tournament, and after the end
 * it announces the winners again if a correction has changed them. */
bool club_tournament_go_on(WriteTx *tx, Id id, GError **error);
