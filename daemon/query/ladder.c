#include "daemon/query/ladder.h"

#include "daemon/model/club_rules.h"
#include "daemon/model/ladder.h"
#include "daemon/model/other_game.h"
#include "daemon/query/clock.h"
#include "daemon/query/decision.h"
#include "daemon/query/plan.h"
#include "db/leave.h"
#include "db/member.h"

enum { NEWS_SHOWN = 15, SHIFTS_DRAWN = 100 };

json_t *query_ladders(ReadTx *tx, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    json_t *ladders = db_ladders(tx->db, tx->asker);
    EACH_ITEM(ladder, ladders) {
        json_object_set_new(ladder, "title", game_title(field_text(ladder, "kind")));
    }
    return ladders;
}

/* Only members see who is on leave, also in a public club. */
static json_t *rung_shown(ReadTx *tx, const Ladder *ladder, const Rung *rung, bool may_climb)
{
    g_autoptr(Member) member = db_member(tx->db, rung->member);
    g_autoptr(GError) bar = NULL;
    bool me = rung->member == tx->asker;
    bool may =
        may_climb && !me && ladder_allows(tx->db, ladder, tx->asker, rung->member, tx->now, &bar);
    if (refusal_is(bar, "ladder.not_above")) /* it would be shown beside every lower rung */
        g_clear_error(&bar);
    Time rest_ends = rung->rested ? ladder_rest_ends(tx->db, rung->rested) : 0;
    Time away_until = tx->asker ? db_leave_until(tx->db, rung->member, tx->now) : 0;
    return json_pack("{s:s?, s:i, s:b, s:b, s:b, s:I, s:I, s:b, s:O?}", "name",
                     member ? member->name : NULL, "rung", rung->rung, "leaving", rung->leaving,
                     "rested", rung->rested != 0, "me", me, "rest_ends", (json_int_t)rest_ends,
                     "away_until", (json_int_t)away_until, "may_challenge", may, "bar",
                     refusal_phrase(bar));
}

static void add_rungs(json_t *shown, ReadTx *tx, const Ladder *ladder)
{
    bool may_climb = db_rung(tx->db, ladder->id, tx->asker).rung && !ladder->closed;
    g_autoptr(GArray) rungs = db_rungs(tx->db, ladder->id);
    json_t *list = json_array();
    EACH_OF(Rung, rung, rungs) {
        json_t *item = rung_shown(tx, ladder, rung, may_climb);
        if (rung->member == tx->asker)
            json_object_set(shown, "mine", item);
        json_array_append_new(list, item);
    }
    json_object_set_new(shown, "rungs", list);
}

static json_t *rules_in_figures(Db *db)
{
    LadderRules rules = ladder_rules(db);
    return json_pack("{s:i, s:i, s:i, s:i, s:i, s:i}", "reach", rules.reach, "percent",
                     rules.reach_percent, "out", rules.most_out, "in", rules.most_in, "pair_days",
                     club_rule(db, RULE_LADDER_PAIR_DAYS), "rest_days",
                     club_rule(db, RULE_LADDER_REST_DAYS));
}

json_t *query_ladder(ReadTx *tx, Id id, GError **error)
{
    Db *db = tx->db;
    g_autoptr(Ladder) ladder = query_may_browse(tx, error) ? ladder_load(db, id, error) : NULL;
    if (!ladder)
        return NULL;
    json_t *seasons = db_ladder_seasons(db, id);
    json_t *shown = json_pack(
        "{s:I, s:s, s:b, s:I, s:I, s:o, s:o, s:o, s:o}", "id", (json_int_t)id, "name", ladder->name,
        "closed", ladder->closed, "season_ends", (json_int_t)ladder->season_ends, "season",
        (json_int_t)json_array_size(seasons) + 1, "seasons", seasons, "rules", rules_in_figures(db),
        "challenges", db_challenges(db, id), "news", db_ladder_news(db, id, NEWS_SHOWN));
    json_object_del(ladder->terms.options, "seed"); /* it would reveal every hand */
    json_object_set_new(shown, "table_results", json_boolean(ladder->table_results));
    add_rungs(shown, tx, ladder);
    json_object_set_new(shown, "decision", query_decision_on_ladder(tx, id));
    return with_terms(shown, &ladder->terms);
}

/* The names on the rungs that have this field set. */
static json_t *names_with(const json_t *shown, const char *field)
{
    json_t *names = json_array();
    EACH_ITEM(rung, json_object_get(shown, "rungs"))
        if (field_flag(rung, field))
            json_array_append(names, json_object_get(rung, "name"));
    return names;
}

static json_t *with_iso_times(const json_t *shown, const char *list, const char *field)
{
    json_t *items = json_object_get(shown, list);
    EACH_ITEM(item, items)
        json_object_set_new(item, field, json_from_time(field_int(item, field)));
    return items;
}

json_t *query_ladder_summary(ReadTx *tx, Id id, GError **error)
{
    json_auto_t *shown = query_ladder(tx, id, error);
    if (!shown)
        return NULL;
    return json_pack("{s:I, s:s, s:s, s:O, s:s, s:b, s:o, s:o, s:o, s:o, s:O, s:I, s:o, s:O, s:b}",
                     "id", (json_int_t)id, "name", field_text(shown, "name"), "game",
                     field_text(shown, "kind"), "options", json_object_get(shown, "options"),
                     "clock", field_text(shown, "clock"), "closed", field_flag(shown, "closed"),
                     "rungs", names_with(shown, "rung"), "resting", names_with(shown, "rested"),
                     "leaving", names_with(shown, "leaving"), "may_challenge",
                     names_with(shown, "may_challenge"), "challenges",
                     with_iso_times(shown, "challenges", "started"), "season",
                     (json_int_t)field_int(shown, "season"), "season_ends",
                     json_from_time(field_int(shown, "season_ends")), "seasons",
                     with_iso_times(shown, "seasons", "ended"), "table_results",
                     field_flag(shown, "table_results"));
}

static json_t *lines_of(ReadTx *tx, const GArray *order, size_t most)
{
    json_t *lines = json_array();
    int own = ladder_rung(order, tx->asker);
    for (int rung = 0; rung <= (int)order->len && json_array_size(lines) < most; rung++) {
        if (rung == own) /* the asker came first, as rung 0 */
            continue;
        Id id = rung ? g_array_index(order, Id, rung - 1) : tx->asker;
        g_autoptr(Member) member = db_member(tx->db, id);
        json_array_append_new(lines, json_pack("{s:I, s:s?, s:[]}", "member", (json_int_t)id,
                                               "name", member ? member->name : NULL, "points"));
    }
    return lines;
}

static void add_points(json_t *lines, const GArray *order, Time at, bool changed_or_not)
{
    EACH_ITEM(line, lines) {
        int rung = ladder_rung(order, field_int(line, "member"));
        if (changed_or_not || rung != field_int(line, "rung"))
            json_array_append_new(json_object_get(line, "points"),
                                  json_pack("[I, i]", (json_int_t)at, rung));
        json_object_set_new(line, "rung", json_integer(rung));
    }
}

/* Undoes the latest shifts on today's order and replays them, so that the cost doesn't grow with
 * the ladder's age. */
json_t *query_ladder_course(ReadTx *tx, Id id, int most)
{
    g_autoptr(GArray) order = db_ladder_order(tx->db, id);
    g_autoptr(GArray) steps = db_ladder_shifts(tx->db, id, SHIFTS_DRAWN);
    json_t *lines = lines_of(tx, order, (size_t)most);
    for (guint i = steps->len; i-- > 0;) {
        const LadderStep *step = &g_array_index(steps, LadderStep, i);
        ladder_shift(order, step->member, (Shift){step->to, step->from});
    }
    for (guint i = 0; i < steps->len; i++) {
        const LadderStep *step = &g_array_index(steps, LadderStep, i);
        ladder_shift(order, step->member, (Shift){step->from, step->to});
        add_points(lines, order, step->at, false);
    }
    add_points(lines, order, tx->now, true);
    return lines;
}

bool query_may_challenge(ReadTx *tx, Id id, Id defender)
{
    g_autoptr(Ladder) ladder = ladder_load(tx->db, id, NULL);
    return ladder && ladder_allows(tx->db, ladder, tx->asker, defender, tx->now, NULL);
}
