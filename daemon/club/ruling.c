#include "daemon/club/ruling.h"

#include <string.h>

#include "daemon/club/decision.h"
#include "daemon/club/desk.h"
#include "daemon/club/game.h"
#include "daemon/club/known_lines.h"
#include "daemon/club/notify.h"
#include "daemon/club/result.h"
#include "daemon/club/table_result.h"
#include "daemon/model/day.h"
#include "daemon/model/other_game.h"

typedef struct {
    bool voids;
    unsigned winners;
    const char *reason;
    bool rescored;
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
    const GameKind *kind = club_game_find(tx->db, result->kind, NULL);
    for (int i = 0; kind && i < result->seats; i++) {
        json_auto_t *told = json_pack(
            "{s:s, s:o, s:I, s:b, s:i, s:b, s:I}", "ruling", ruling->reason, "title",
            game_kind_title(kind), "ended", (json_int_t)result->ended, "void", ruling->voids,
            "place", result->seat[i].place, "shared",
            (ruling->winners & (ruling->winners - 1)) != 0, "decision", (json_int_t)decision);
        if (ruling->rescored)
            json_object_set_new(told, "new_score",
                                json_pack("{s:i}", "points", result->seat[i].score));
        club_notify(tx, &(Notification){result->seat[i].member, "corrected", game,
                                        game ? game->row.turn : 0, .data = told});
    }
}

static unsigned winners_of(const Result *result)
{
    unsigned winners = 0;
    for (int i = 0; i < result->seats; i++)
        winners |= result->seat[i].place == 1 ? WINNER(i + 1) : 0;
    return winners;
}

static bool stands_already(const Ruling *ruling, const Result *result)
{
    return ruling->voids ? result->ending == ENDING_VOID : winners_of(result) == ruling->winners;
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

static bool amend_day(WriteTx *tx, Result *result, const char *day, GError **error)
{
    g_autofree char *stored = day_of(tx->club, tx->db, 0, result->ended);
    if (!day || g_str_equal(day, stored))
        return true;
    Time noon = day_read(tx->club, tx->db, 0, day, 12, error);
    if (!noon)
        return false;
    g_autofree char *today = day_of(tx->club, tx->db, 0, tx->now);
    result->ended = MIN(noon, tx->now);
    return noon <= tx->now || g_str_equal(day, today) ||
           refuse(error, REFUSED_BY_RULES, "result.date", NULL);
}

static bool same_scores(const Result *one, const Result *other)
{
    bool same = one->no_scores == other->no_scores;
    for (int i = 0; i < one->seats; i++)
        same = same && one->seat[i].score == other->seat[i].score;
    return same;
}

static bool amend_scores(Result *result, const json_t *scores, GError **error)
{
    if (!json_array_size(scores))
        return true;
    Result was = *result;
    for (int i = 0; i < result->seats; i++) {
        const json_t *score = json_array_get(scores, (size_t)i);
        json_int_t value = json_integer_value(score);
        if (!json_is_integer(score) || json_array_size(scores) != (size_t)result->seats)
            return refuse(error, REFUSED_BY_RULES, "result.scores", NULL);
        if (value < -HIGHEST_TABLE_SCORE || value > HIGHEST_TABLE_SCORE)
            return refuse(error, REFUSED_BY_RULES, "table.score_range", "{s:i}", "most",
                          HIGHEST_TABLE_SCORE);
        result->seat[i].score = (int)value;
    }
    result->no_scores = false;
    if (same_scores(result, &was) || result->ending == ENDING_VOID)
        return true;
    result->awarded = false;
    for (int i = 0; i < result->seats; i++)
        result->seat[i].place = result_place_by_score(result, i + 1);
    return true;
}

bool club_amend_result(WriteTx *tx, Id id, const char *day, const json_t *scores,
                       const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    if (!line)
        return false;
    Result was;
    if (!db_result(tx->db, id, &was))
        return refuse(error, REFUSED_NOT_FOUND, "result.not_found", NULL);
    if (was.game || was.origin != ORIGIN_IMPORT)
        return refuse(error, REFUSED_BY_RULES, "result.not_listed", NULL);
    Result result = was;
    if (!amend_day(tx, &result, day, error) || !amend_scores(&result, scores, error))
        return false;
    if (result.ended == was.ended && same_scores(&result, &was))
        return true;

    const Result *earlier = result.ended < was.ended ? &result : &was;
    g_auto(Decision) decision =
        decision_begin(tx, (DecisionRow){DECISION_CORRECTION, .result = id});
    decision_watch_result(&decision, earlier);
    known_lines_keep(tx, &was);
    club_unfile_result(tx, &was);
    db_result_correct(tx->db, &result);
    club_file_result(tx, &result);
    club_ratings_follow(tx, earlier);
    club_journal(tx, phrase("result.deed.amended", "{s:I}", "result", (json_int_t)id), 0, line);
    Ruling ruling = {result.ending == ENDING_VOID, winners_of(&result), line,
                     !same_scores(&result, &was)};
    tell_players(tx, &ruling, &result, NULL, decision_store(&decision));
    return true;
}
