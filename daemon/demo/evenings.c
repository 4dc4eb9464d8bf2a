#include "daemon/demo/evenings.h"

#include "daemon/club/evening.h"
#include "daemon/club/tournament.h"
#include "daemon/model/tournament.h"

enum { ORGANISER = 1, PAST_EVENINGS = 4, ROUNDS_AN_EVENING = 2, GUEST_WEEK = 2 };

/* Tonight the organiser's own game still waits. With `slip` one result needs a correction. */
static bool play_round(WriteTx *tx, Id evening, Id season, bool tonight, bool slip, Rng *rng,
                       GError **error)
{
    if (!club_evening_pair(tx, evening, error))
        return false;
    g_autoptr(GArray) boards = db_boards(tx->db, season, 1);
    EACH_OF(Board, board, boards) {
        if (board_outcome(board) != OUTCOME_WAITING || (tonight && board_has(board, ORGANISER)))
            continue;
        BoardResult result = {.has_scores = true};
        for (int seat = 0; seat < 2; seat++)
            result.score[seat] = 170 + rng_below(rng, 60);
        BoardResult turned = {.has_scores = true, .score = {result.score[1], result.score[0]}};
        if ((slip && !club_evening_enter(tx, evening, board->id, &turned, error)) ||
            !club_evening_enter(tx, evening, board->id, &result, error))
            return false;
        slip = false;
    }
    return true;
}

/* Each week another member stays at home. */
static Id open_evening(WriteTx *tx, Id season, int members, int week, GError **error)
{
    g_autoptr(GArray) present = g_array_new(false, false, sizeof(Id));
    for (Id member = 1; member <= members; member++)
        if (member != members - week)
            g_array_append_val(present, member);
    Id id = club_evening_open(tx, season, error);
    return id && club_evening_set_present(tx, id, present, error) &&
                   (week < GUEST_WEEK || club_evening_add_guest(tx, id, "Kim", error))
               ? id
               : 0;
}

bool demo_add_evenings(WriteTx *tx, int members, GError **error)
{
    Rng rng = {1};
    tx->member = ORGANISER;
    tx->now -= PAST_EVENINGS * 7 * DAY;
    TournamentPlan plan = {
        "Club evenings", {GAME_KINDS[0]->name, NULL, 2}, .format = "keizer", .at_tables = true};
    Id season = club_tournament_create(tx, &plan, error);
    for (int week = 0; season && week < PAST_EVENINGS; week++, tx->now += 7 * DAY) {
        Id id = open_evening(tx, season, members, week, error);
        bool played = id != 0;
        for (int round = 0; played && round < ROUNDS_AN_EVENING; round++)
            played = play_round(tx, id, season, false, week == GUEST_WEEK && !round, &rng, error);
        if (!played || !club_evening_close(tx, id, false, error))
            return false;
    }
    Id tonight = season ? open_evening(tx, season, members, PAST_EVENINGS, error) : 0;
    return tonight && play_round(tx, tonight, season, true, false, &rng, error);
}
