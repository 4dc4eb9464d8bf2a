#include "daemon/query/decision.h"

#include "daemon/model/other_game.h"
#include "db/decision.h"
#include "engine/game.h"
#include "engine/phrase.h"

enum { EFFECTS_SHOWN = 100, DECISIONS_SHOWN = 10, RECENT = 30 * DAY };

json_t *change_in_words(gint64 was, gint64 now)
{
    return json_sprintf("%s%" G_GINT64_FORMAT, now < was ? "−" : "+", ABS(now - was));
}

static json_t *effects_shown(Db *db, Id whole, Id member)
{
    json_t *effects = db_effects(db, whole, member, EFFECTS_SHOWN);
    EACH_ITEM(effect, effects) {
        json_object_update_new(
            effect,
            json_pack("{s:o?, s:o}", "title", game_title(field_text(effect, "kind")), "change",
                      change_in_words(field_int(effect, "was"), field_int(effect, "now"))));
    }
    return effects;
}

json_t *query_decision(ReadTx *tx, Id id)
{
    json_t *decision = id ? db_decision(tx->db, id) : NULL;
    if (!decision)
        return json_null();
    Id member = field_int(decision, "member_id"), by = field_int(decision, "by_id");
    if (!by)
        json_object_set_new(decision, "by", phrase("decision.an_organiser", NULL));
    json_object_update_new(
        decision,
        json_pack("{s:b, s:b, s:o}", "mine", member && member == tx->asker, "own",
                  member && member == by, "effects",
                  tx->asker ? effects_shown(tx->db, field_int(decision, "whole"), tx->asker)
                            : json_array()));
    return decision;
}

json_t *query_decision_for_desk(ReadTx *tx, Id id)
{
    json_t *decision = query_decision(tx, id);
    if (json_is_object(decision))
        json_object_set_new(decision, "effects",
                            effects_shown(tx->db, field_int(decision, "whole"), 0));
    return decision;
}

json_t *query_own_decisions(ReadTx *tx)
{
    json_t *decisions = json_array();
    g_autoptr(GArray) ids = db_decisions_affecting(tx->db, tx->asker, DECISIONS_SHOWN);
    EACH_OF(Id, id, ids)
        json_array_append_new(decisions, query_decision(tx, *id));
    return decisions;
}

json_t *query_decision_on_ladder(ReadTx *tx, Id ladder)
{
    return query_decision(tx, db_decision_moving(tx->db, ladder, tx->asker, tx->now - RECENT));
}
