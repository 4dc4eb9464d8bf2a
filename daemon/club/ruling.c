#include "daemon/club/ruling.h"

#include <string.h>

#include "daemon/club/decision.h"
#include "daemon/club/desk.h"
#include "daemon/club/game.h"
#include "daemon/club/notify.h"
#include "daemon/club/result.h"

typedef struct {
    bool voids;
    unsigned winners;
    const char *reason;
} Ruling;

static bool check_winners(const Ruling *ruling, int seats, GError **error)
{
    return ruling->voids || (ruling->winners && ruling->winners < WINNER(seats + 1)) ||
           refuse(error, REFUSED_BY_RULES, "result.winners", NULL);
}

/* Behind the winners, the others keep the order that `basis` gives them. */
static Verdict awarded(const Verdict *basis, int seats, unsigned winners)
{
    Verdict verdict = {basis->ending ? basis->ending : ENDING_AGREED};
    for (int i = 0; i < seats; i++) {
        verdict.place[i] = 1;
        for (int j = 0; j < seats && !(winners & WINNER(i + 1)); j++)
            verdict.place[i] += winners & WINNER(j + 1) || basis->place[j] < basis->place[i];
    }
    verdict.awarded =
        basis->awarded || memcmp(verdict.place, basis->place, sizeof verdict.place) != 0;
    return verdict;
}

static Verdict verdict_of_scores(const Result *result)
{
    Verdict verdict = {result->ending == ENDING_VOID ? ENDING_PLAYED : result->ending,
                       result->no_scores};
    for (int i = 0; i < result->seats; i++)
        verdict.place[i] = result_place_by_score(result, i + 1);
    return verdict;
}

static Verdict verdict_of(const Ruling *ruling, const Result *result, const Game *game)
{
    if (ruling->voids)
        return (Verdict){ENDING_VOID};
    Verdict basis = game ? verdict_of_play(game) : verdict_of_scores(result);
    return awarded(&basis, game ? game->row.seats : result->seats, ruling->winners);
}

static void log_ruling(WriteTx *tx, const Ruling *ruling, const Result *result)
{
    int winners = 0;
    Id winner = 0;
    for (int i = 0; i < result->seats; i++) {
        winners += result->seat[i].place == 1;
        winner = result->seat[i].place == 1 ? result->seat[i].member : winner;
    }
    static const char *const ACTIONS[2][3] = {
        {"result.deed.voided", "result.deed.awarded", "result.deed.shared"},
        {"result.deed.game_voided", "result.deed.game_awarded", "result.deed.game_shared"}};
    json_t *action = phrase(ACTIONS[result->game != 0][MIN(winners, 2)], "{s:I}", "result",
                            (json_int_t)result->id);
    club_journal_game(tx, action, result->game, winners == 1 ? winner : 0, ruling->reason);
}

static bool plays_in(const Result *result, Id member)
{
    for (int i = 0; i < result->seats; i++)
        if (result->seat[i].member == member)
            return true;
    return false;
}

/* A correction can move others on the ladder too. They are told that, but not the reason. */
static void tell_bystanders(WriteTx *tx, const Result *result, const Decision *decision, Id id)
{
    json_auto_t *told = json_pack("{s:I, s:{s:I}}", "decision", (json_int_t)id, "ladder", "id",
                                  (json_int_t)result->contest_id);
    g_autoptr(GArray) moved = decision_moved(decision);
    EACH_OF(Id, member, moved)
        if (!plays_in(result, *member))
            club_notify(tx, &(Notification){*member, "rung-changed", .data = told});
}

static void tell_players(WriteTx *tx, const Ruling *ruling, const Result *result, const Game *game,
                         Id decision)
{
    const GameKind *kind = game_kind_find(result->kind, NULL);
    for (int i = 0; kind && i < result->seats; i++) {
        json_auto_t *told = json_pack(
            "{s:s, s:o, s:I, s:b, s:i, s:b, s:I}", "ruling", ruling->reason, "title",
            game_kind_title(kind), "ended", (json_int_t)result->ended, "void", ruling->voids,
            "place", result->seat[i].place, "shared",
            (ruling->winners & (ruling->winners - 1)) != 0, "decision", (json_int_t)decision);
        club_notify(tx, &(Notification){result->seat[i].member, "corrected", game,
                                        game ? game->row.turn : 0, .data = told});
    }
}

static bool stands_already(const Ruling *ruling, const Result *result)
{
    unsigned winners = 0;
    for (int i = 0; i < result->seats; i++)
        winners |= result->seat[i].place == 1 ? WINNER(i + 1) : 0;
    return ruling->voids ? result->ending == ENDING_VOID : winners == ruling->winners;
}

static bool rule_on_result(WriteTx *tx, Id id, const Ruling *ruling, GError **error)
{
    Result result;
    if (!db_result(tx->db, id, &result))
        return refuse(error, REFUSED_NOT_FOUND, "result.not_found", NULL);
    bool damaged = ruling->voids && result.game && club_set_damage_aside(tx, result.game);
    g_autoptr(Game) game = result.game ? game_load(tx->db, result.game, error) : NULL;
    if ((result.game && !game) || !check_winners(ruling, result.seats, error))
        return false;
    if (!damaged && stands_already(ruling, &result))
        return true;
    Verdict verdict = verdict_of(ruling, &result, game);
    g_auto(Decision) decision =
        decision_begin(tx, (DecisionRow){DECISION_CORRECTION, .game = result.game, .result = id});
    decision_watch_result(&decision, &result);
    if (!club_finish_again(tx, &result, game, &verdict, error))
        return false;
    log_ruling(tx, ruling, &result);
    Id stored = decision_store(&decision);
    tell_players(tx, ruling, &result, game, stored);
    tell_bystanders(tx, &result, &decision, stored);
    return true;
}

/* The others leave, so that the game's record replays to its end wherever one player wins. */
static bool forfeit(WriteTx *tx, Game *game, unsigned winners, GError **error)
{
    for (int seat = 1; seat <= game->row.seats && game->status.on_turn; seat++) {
        if (winners & WINNER(seat) || game->row.seat[seat - 1].gone)
            continue;
        if (!club_store_event(tx, game, STORED_FORFEIT, seat, NULL, error))
            return false;
    }
    return true;
}

static bool rule_on_game(WriteTx *tx, Id id, const Ruling *ruling, GError **error)
{
    Id finished = db_result_of_game(tx->db, id);
    if (finished)
        return rule_on_result(tx, finished, ruling, error);
    if (ruling->voids)
        club_set_damage_aside(tx, id);
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (!game || !check_winners(ruling, game->row.seats, error) ||
        (!ruling->voids && !forfeit(tx, game, ruling->winners, error)))
        return false;
    Verdict verdict = verdict_of(ruling, NULL, game);
    json_auto_t *told = json_pack("{s:s}", "ruling", ruling->reason);
    g_auto(Decision) decision = decision_begin(tx, (DecisionRow){DECISION_RULING, .game = id});
    decision_watch_game(&decision, game);
    if (!club_finish_as(tx, game, &verdict, told, error))
        return false;
    decision_store(&decision);
    Result result;
    db_result(tx->db, db_result_of_game(tx->db, id), &result);
    log_ruling(tx, ruling, &result);
    return true;
}

bool club_void_game(WriteTx *tx, Id game, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    return line && rule_on_game(tx, game, &(Ruling){true, 0, line}, error);
}

bool club_award_game(WriteTx *tx, Id game, unsigned winners, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    return line && rule_on_game(tx, game, &(Ruling){false, winners, line}, error);
}

bool club_void_result(WriteTx *tx, Id result, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    return line && rule_on_result(tx, result, &(Ruling){true, 0, line}, error);
}

bool club_award_result(WriteTx *tx, Id result, unsigned winners, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    return line && rule_on_result(tx, result, &(Ruling){false, winners, line}, error);
}
