#include "daemon/club/decision.h"

#include <math.h>

#include "daemon/club/game.h"
#include "daemon/club/result.h"
#include "daemon/model/other_game.h"
#include "daemon/model/rating.h"
#include "db/ladder.h"
#include "db/member.h"

Decision decision_begin(WriteTx *tx, DecisionRow row)
{
    return (Decision){tx, row, db_decision_newest(tx->db),
                      g_array_new(false, false, sizeof(Effect)),
                      g_array_new(false, false, sizeof(Effect))};
}

void decision_clear(Decision *decision)
{
    g_array_unref(decision->concerned);
    g_array_unref(decision->bystanders);
}

static RatingStep rating_of(const WriteTx *tx, const char *kind, Id member)
{
    RatingRules rules = rating_rules(tx->db);
    return rating_now(tx->db, &rules, kind, member, tx->now);
}

static int value_now(const WriteTx *tx, const Effect *effect)
{
    return effect->ladder ? db_rung(tx->db, effect->ladder, effect->member).rung
                          : (int)lround(rating_of(tx, effect->kind, effect->member).rating);
}

static void watch_rung(Decision *decision, Id ladder, Id member)
{
    Effect effect = {member, ladder, .was = db_rung(decision->tx->db, ladder, member).rung};
    if (effect.was)
        g_array_append_val(decision->concerned, effect);
}

/* Someone who has no rating yet is not told that it stayed the same. */
static void watch_rating(Decision *decision, const char *kind, Id member, bool concerned)
{
    RatingStep step = rating_of(decision->tx, kind, member);
    Effect effect = {member, 0, g_intern_string(kind), (int)lround(step.rating)};
    g_array_append_val(concerned && step.games ? decision->concerned : decision->bystanders,
                       effect);
}

void decision_watch_member(Decision *decision, Id member)
{
    g_autoptr(GArray) rungs = db_rungs_of(decision->tx->db, member);
    EACH_OF(Rung, rung, rungs)
        watch_rung(decision, rung->ladder, member);
    g_autofree const GameKind **kinds = club_games(decision->tx->db);
    for (const GameKind **kind = kinds; *kind; kind++)
        watch_rating(decision, (*kind)->name, member, true);
}

void decision_watch_ladder(Decision *decision, Id ladder)
{
    g_autoptr(GArray) order = db_ladder_order(decision->tx->db, ladder);
    for (guint i = 0; i < order->len; i++) {
        Effect effect = {g_array_index(order, Id, i), ladder, .was = (int)i + 1};
        g_array_append_val(decision->bystanders, effect);
    }
}

static void watch_players(Decision *decision, const Result *result)
{
    bool on_ladder = result->contest == CONTEST_LADDER;
    for (int i = 0; i < result->seats; i++) {
        if (on_ladder)
            watch_rung(decision, result->contest_id, result->seat[i].member);
        if (result->seats == 2)
            watch_rating(decision, result->kind, result->seat[i].member, true);
    }
    if (on_ladder)
        decision_watch_ladder(decision, result->contest_id);
}

void decision_watch_result(Decision *decision, const Result *result)
{
    watch_players(decision, result);
    g_autoptr(GArray) later = db_members_rated_from(decision->tx->db, result->kind,
                                                    (ResultOrder){result->ended, result->id});
    EACH_OF(Id, member, later)
        watch_rating(decision, result->kind, *member, false);
}

void decision_watch_game(Decision *decision, const Game *game)
{
    Result result = result_of_game(game);
    watch_players(decision, &result);
}

static bool is_active(Db *db, Id id)
{
    g_autoptr(Member) member = db_member(db, id);
    return member && member->standing == STANDING_ACTIVE;
}

static void store_effects(WriteTx *tx, Id decision, GArray *effects, bool also_unchanged)
{
    for (guint i = 0; i < effects->len; i++) {
        Effect *effect = &g_array_index(effects, Effect, i);
        effect->now = value_now(tx, effect);
        if ((also_unchanged || effect->now != effect->was) && is_active(tx->db, effect->member))
            db_effect_add(tx->db, decision, effect);
    }
}

/* The earliest note of a rung or rating is stored first, so it is the one that is kept. */
Id decision_store(Decision *decision)
{
    WriteTx *tx = decision->tx;
    g_autoptr(GArray) of_parts = db_effects_after(tx->db, decision->after);
    Id id = db_decision_add(tx->db, &decision->row, tx->member, tx->now, decision->after);
    store_effects(tx, id, decision->concerned, true);
    store_effects(tx, id, decision->bystanders, false);
    store_effects(tx, id, of_parts, true);
    return id;
}

GArray *decision_moved(const Decision *decision)
{
    GArray *members = g_array_new(false, false, sizeof(Id));
    EACH_OF(Effect, effect, decision->bystanders)
        if (effect->ladder && effect->now != effect->was)
            g_array_append_val(members, effect->member);
    return members;
}

bool club_decide_to_leave(WriteTx *tx, DecisionRow row, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, row.game, error);
    if (!game)
        return false;
    g_auto(Decision) decision = decision_begin(tx, row);
    decision_watch_game(&decision, game);
    if (!club_event(tx, game, row.member == tx->member ? STORED_RESIGN : STORED_FORFEIT,
                    game_seat_of(game, row.member), NULL, error))
        return false;
    decision_store(&decision);
    return true;
}
