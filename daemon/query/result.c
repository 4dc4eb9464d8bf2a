#include "daemon/query/result.h"

#include "daemon/model/day.h"
#include "daemon/query/decision.h"
#include "daemon/query/desk.h"
#include "daemon/query/game_json.h"
#include "daemon/query/home.h"
#include "db/decision.h"
#include "db/journal.h"
#include "db/result.h"

enum { JOURNAL_SHOWN = 50 };

static json_t *completed(json_t *summary, Unrated unrated, json_t *journal)
{
    game_summary_complete(summary, 0);
    json_object_update_new(summary, json_pack("{s:O?, s:o, s:o}", "players",
                                              json_object_get(summary, "seats"), "journal", journal,
                                              "why_unrated", unrated_in_words(unrated)));
    return summary;
}

json_t *query_result_to_rule(ReadTx *tx, Id id, GError **error)
{
    Result result;
    if (!query_needs_organiser(tx, error))
        return NULL;
    if (!db_result(tx->db, id, &result)) {
        refuse(error, REFUSED_NOT_FOUND, "result.not_found", NULL);
        return NULL;
    }
    json_t *summary = db_result_summary(tx->db, id);
    if (!result.game && result.origin == ORIGIN_IMPORT) {
        g_autofree char *day = day_of(tx->club, tx->db, 0, result.ended);
        json_object_update_new(summary, json_pack("{s:b, s:s}", "listed", true, "day", day));
    }
    json_object_set_new(summary, "decision",
                        query_decision_for_desk(tx, db_decision_about(tx->db, result.game, id)));
    return completed(summary, result.unrated,
                     result.game ? db_journal(tx->db, result.game, JOURNAL_SHOWN)
                                 : db_rulings(tx->db, &result));
}

json_t *query_game_to_rule(ReadTx *tx, Id id, GError **error)
{
    Id result = db_result_of_game(tx->db, id);
    if (result)
        return query_result_to_rule(tx, result, error);
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *summary = db_game_summary(tx->db, id);
    if (!summary) {
        refuse(error, REFUSED_NOT_FOUND, "game.not_found", NULL);
        return NULL;
    }
    json_object_set_new(summary, "game", json_integer(id));
    return completed(summary, RATED, db_journal(tx->db, id, JOURNAL_SHOWN));
}
