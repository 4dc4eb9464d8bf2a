#include "daemon/query/audit.h"

#include "daemon/model/ladder.h"
#include "daemon/model/rating.h"
#include "db/member.h"

/* Another machine's exp and log may differ in their last digits. */
static const double RATING_TOLERANCE = 0.001, VOLATILITY_TOLERANCE = 0.00001;

typedef struct {
    Db *db;
    json_t *differences;
} Audit;

json_t *audit_results(Db *db)
{
    json_t *differences = json_array();
    json_auto_t *games = db_games_unlike_their_result(db);
    EACH_ITEM(game, games)
        json_array_append_new(
            differences, phrase("result.audit.game", "{s:O}", "game", json_object_get(game, "id")));
    return differences;
}

static bool steps_agree(const RatingStep *a, const RatingStep *b)
{
    return a->order.ended == b->order.ended && a->games == b->games &&
           G_APPROX_VALUE(a->was, b->was, RATING_TOLERANCE) &&
           G_APPROX_VALUE(a->rating, b->rating, RATING_TOLERANCE) &&
           G_APPROX_VALUE(a->deviation, b->deviation, RATING_TOLERANCE) &&
           G_APPROX_VALUE(a->volatility, b->volatility, VOLATILITY_TOLERANCE);
}

static json_t *step_in_words(const RatingStep *step)
{
    return phrase("result.audit.step", "{s:f, s:f, s:i}", "rating", step->rating, "deviation",
                  step->deviation, "count", step->games);
}

static void compare_step(const RatingStep *replayed, void *data)
{
    Audit *audit = data;
    RatingStep stored;
    bool found = db_rating_of_result(audit->db, replayed->order.result, replayed->member, &stored);
    if (found && steps_agree(&stored, replayed))
        return;
    g_autoptr(Member) member = db_member(audit->db, replayed->member);
    json_array_append_new(
        audit->differences,
        phrase(found ? "result.audit.rating" : "result.audit.no_rating", "{s:I, s:s?, s:o?, s:o}",
               "result", (json_int_t)replayed->order.result, "name", member ? member->name : NULL,
               "stored", found ? step_in_words(&stored) : NULL, "replayed",
               step_in_words(replayed)));
}

json_t *audit_ratings(Db *db)
{
    Audit audit = {db, json_array()};
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        ratings_replay(db, (*kind)->name, (ResultOrder){0}, compare_step, &audit);
    json_auto_t *strays = db_ratings_stray(db);
    EACH_ITEM(stray, strays)
        json_array_append_new(audit.differences, phrase("result.audit.stray", "{s:O, s:O}",
                                                        "result", json_object_get(stray, "result"),
                                                        "name", json_object_get(stray, "name")));
    return audit.differences;
}

static void differs(Audit *audit, const json_t *ladder, const char *code, gint64 where)
{
    json_array_append_new(audit->differences,
                          phrase(code, "{s:O, s:I}", "ladder", json_object_get(ladder, "name"),
                                 "where", (json_int_t)where));
}

static void compare_rungs(Audit *audit, const json_t *ladder, const GArray *order)
{
    json_auto_t *rungs = db_rungs(audit->db, field_int(ladder, "id"));
    for (guint i = 0; i < MAX(order->len, json_array_size(rungs)); i++) {
        const json_t *rung = json_array_get(rungs, i);
        if (i >= order->len || field_int(rung, "member") != g_array_index(order, Id, i) ||
            field_int(rung, "rung") != i + 1)
            differs(audit, ladder, "ladder.audit.rung", i + 1);
    }
}

static void compare_ladder(Audit *audit, const json_t *ladder)
{
    g_autoptr(GArray) order = ladder_order_new();
    g_autoptr(GArray) steps = db_ladder_steps(audit->db, field_int(ladder, "id"));
    for (guint i = 0; i < steps->len; i++) {
        const LadderStep *stored = &g_array_index(steps, LadderStep, i);
        g_auto(LadderStep) taken = ladder_step_take(order, stored);
        if (!ladder_steps_agree(stored, &taken))
            differs(audit, ladder, "ladder.audit.step", stored->at);
    }
    compare_rungs(audit, ladder, order);
    json_auto_t *astray = db_challenges_astray(audit->db, field_int(ladder, "id"));
    EACH_ITEM(challenge, astray)
        differs(audit, ladder, "ladder.audit.challenge", field_int(challenge, "game"));
}

json_t *audit_ladders(Db *db)
{
    Audit audit = {db, json_array()};
    json_auto_t *ladders = db_ladders(db, 0);
    EACH_ITEM(ladder, ladders)
        compare_ladder(&audit, ladder);
    return audit.differences;
}
