#include "daemon/model/rating.h"

#include "daemon/model/club_rules.h"

RatingRules rating_rules(Db *db)
{
    return (RatingRules){{club_rule(db, RULE_RATING_START), club_rule(db, RULE_RATING_DEVIATION),
                          club_rule(db, RULE_RATING_VOLATILITY_THOUSANDTHS) / 1000.0},
                         club_rule(db, RULE_RATING_TAU_HUNDREDTHS) / 100.0,
                         (gint64)club_rule(db, RULE_RATING_IDLE_DAYS) * DAY};
}

static RatingStep step_before(Db *db, const RatingRules *rules, const char *kind, Id member,
                              ResultOrder order)
{
    RatingStep step = {.member = member,
                       .rating = rules->start.rating,
                       .deviation = rules->start.deviation,
                       .volatility = rules->start.volatility};
    db_rating_before(db, kind, member, order, &step);
    return step;
}

static Rating rating_at(const RatingRules *rules, const RatingStep *last, Time at)
{
    return glicko_idle(rules, (Rating){last->rating, last->deviation, last->volatility},
                       at - last->order.ended);
}

RatingStep rating_now(Db *db, const RatingRules *rules, const char *kind, Id member, Time now)
{
    RatingStep last = step_before(db, rules, kind, member, AFTER_EVERY_RESULT);
    last.deviation = rating_at(rules, &last, now).deviation;
    return last;
}

typedef struct {
    Db *db;
    const char *kind;
    ResultOrder from;
    RatingRules rules;
    GHashTable *last; /* each member's last RatingStep */
    void (*visit)(const RatingStep *, void *);
    void *data;
} Replay;

static RatingStep *last_step(Replay *replay, Id member)
{
    RatingStep *last = g_hash_table_lookup(replay->last, &member);
    if (last)
        return last;
    last = g_new(RatingStep, 1);
    *last = step_before(replay->db, &replay->rules, replay->kind, member, replay->from);
    g_hash_table_insert(replay->last, &last->member, last);
    return last;
}

static void rate(const RatedResult *result, void *data)
{
    Replay *replay = data;
    RatingStep *last[2];
    Rating before[2];
    for (int i = 0; i < 2; i++) {
        last[i] = last_step(replay, result->member[i]);
        before[i] = rating_at(&replay->rules, last[i], result->order.ended);
    }
    for (int i = 0; i < 2; i++) {
        int lead = result->place[1 - i] - result->place[i];
        Bout bout = {before[1 - i], lead ? lead > 0 : 0.5};
        Rating after = glicko_period(&replay->rules, before[i], &bout, 1);
        *last[i] = (RatingStep){result->order,   result->member[i], before[i].rating,  after.rating,
                                after.deviation, after.volatility,  last[i]->games + 1};
        replay->visit(last[i], replay->data);
    }
}

void ratings_replay(Db *db, const char *kind, ResultOrder from,
                    void (*visit)(const RatingStep *, void *), void *data)
{
    g_autoptr(GHashTable) last = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    db_rated_results(db, kind, from, rate,
                     &(Replay){db, kind, from, rating_rules(db), last, visit, data});
}

Unrated game_bar(const Game *game)
{
    if (game->row.chosen_seed)
        return UNRATED_SEED;
    for (int i = 0; i < game->row.seats; i++)
        if (game->row.seat[i].bot)
            return UNRATED_BOT;
    if (game->row.seats != 2)
        return UNRATED_SEATS;
    bool learning = game->kind->is_for_learning && game->kind->is_for_learning(&game->setup);
    return learning ? UNRATED_LEARNING : RATED;
}
