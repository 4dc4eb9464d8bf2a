#include "daemon/query/profile.h"

#include <math.h>

#include "daemon/model/member.h"
#include "daemon/model/other_game.h"
#include "daemon/model/rating.h"
#include "daemon/query/decision.h"
#include "daemon/query/game.h"
#include "daemon/query/home.h"
#include "db/ladder.h"
#include "db/member.h"
#include "db/tournament.h"

enum { RESULTS_SHOWN = 10, STEPS_DRAWN = 300 };

static json_t *rating_rounded(const RatingStep *step)
{
    return json_pack("{s:I, s:I, s:i}", "rating", (json_int_t)llround(step->rating), "deviation",
                     (json_int_t)llround(step->deviation), "games", step->games);
}

/* [{id, name, me}] of the active members who are no bots. */
static json_t *people(ReadTx *tx)
{
    json_t *members = db_members(tx->db);
    EACH_ITEM(member, members)
        json_object_set_new(member, "me", json_boolean(field_int(member, "id") == tx->asker));
    return members;
}

typedef struct {
    RatingStep step;
    json_t *member;
} Ranked;

static int highest_first(const void *a, const void *b)
{
    double one = ((const Ranked *)a)->step.rating, other = ((const Ranked *)b)->step.rating;
    return (one < other) - (one > other);
}

static json_t *rating_list(ReadTx *tx, const GameKind *kind, const json_t *members)
{
    RatingRules rules = rating_rules(tx->db);
    g_autoptr(GArray) ranked = g_array_new(false, false, sizeof(Ranked));
    EACH_ITEM(member, members) {
        Ranked one = {rating_now(tx->db, &rules, kind->name, field_int(member, "id"), tx->now),
                      member};
        if (one.step.games)
            g_array_append_val(ranked, one);
    }
    g_array_sort(ranked, highest_first);
    json_t *rated = json_array();
    for (guint i = 0, place = 1; i < ranked->len; i++) {
        const Ranked *one = &g_array_index(ranked, Ranked, i);
        place = i && highest_first(one - 1, one) ? i + 1 : place;
        json_t *row = rating_rounded(&one->step);
        json_object_update(row, one->member);
        json_object_set_new(row, "place", json_integer(place));
        json_array_append_new(rated, row);
    }
    return json_pack("{s:o, s:o}", "title", game_kind_title(kind), "rated", rated);
}

json_t *query_rating_lists(ReadTx *tx, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    json_t *members = people(tx), *lists = json_array();
    g_autofree const GameKind **kinds = club_games(tx->db);
    for (const GameKind **kind = kinds; *kind; kind++)
        json_array_append_new(lists, rating_list(tx, *kind, members));
    return json_pack("{s:o, s:o}", "members", members, "lists", lists);
}

/* Past and erased members have a page too, since their games name them. */
static Member *member_shown(ReadTx *tx, const char *name, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    Id id = member_find_any(tx->db, name, error);
    Member *member = db_member(tx->db, id);
    if (id && !member)
        refuse(error, REFUSED_NOT_FOUND, "member.gone", NULL);
    return member;
}

static json_t *ratings_with_history(ReadTx *tx, Id member)
{
    RatingRules rules = rating_rules(tx->db);
    json_t *ratings = json_array();
    g_autofree const GameKind **kinds = club_games(tx->db);
    for (const GameKind **kind = kinds; *kind; kind++) {
        RatingStep step = rating_now(tx->db, &rules, (*kind)->name, member, tx->now);
        if (!step.games)
            continue;
        json_t *rating = rating_rounded(&step);
        json_object_update_new(
            rating, json_pack("{s:o, s:o}", "title", game_kind_title(*kind), "history",
                              db_rating_history(tx->db, (*kind)->name, member, STEPS_DRAWN)));
        json_array_append_new(ratings, rating);
    }
    return ratings;
}

/* [{id, name, rung}] */
static json_t *rungs_of(Db *db, Id member)
{
    json_auto_t *ladders = db_ladders(db, member);
    json_t *rungs = json_array();
    EACH_ITEM(ladder, ladders)
        if (field_int(ladder, "rung"))
            json_array_append_new(rungs,
                                  json_pack("{s:O, s:O, s:O}", "id", json_object_get(ladder, "id"),
                                            "name", json_object_get(ladder, "name"), "rung",
                                            json_object_get(ladder, "rung")));
    return rungs;
}

/* [{title, opponents}] for each game that was played. */
static json_t *records_by_game(Db *db, Id member)
{
    json_auto_t *records = db_head_to_head(db, member);
    json_t *games = json_array();
    g_autofree const GameKind **kinds = club_games(db);
    for (const GameKind **kind = kinds; *kind; kind++) {
        json_auto_t *opponents = json_array();
        EACH_ITEM(record, records)
            if (g_strcmp0(field_text(record, "kind"), (*kind)->name) == 0)
                json_array_append(opponents, record);
        if (json_array_size(opponents))
            json_array_append_new(games, json_pack("{s:o, s:O}", "title", game_kind_title(*kind),
                                                   "opponents", opponents));
    }
    return games;
}

static json_t *recent_results(ReadTx *tx, Id member)
{
    json_t *results = db_results_of(tx->db, member, RESULTS_SHOWN);
    EACH_ITEM(result, results) {
        game_summary_complete(result, member);
        if (member != tx->asker)
            json_object_set_new(result, "won", json_false());
    }
    return results;
}

json_t *query_profile(ReadTx *tx, const char *name, GError **error)
{
    g_autoptr(Member) member = member_shown(tx, name, error);
    if (!member)
        return NULL;
    Db *db = tx->db;
    json_t *past = member->standing == STANDING_PAST ? json_integer(member->id) : NULL;
    return json_pack("{s:o?, s:s, s:b, s:b, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o?}", "past", past,
                     "name", member->name, "mine", member->id == tx->asker, "bot",
                     member->bot != NULL, "active", member->standing == STANDING_ACTIVE, "ratings",
                     ratings_with_history(tx, member->id), "rungs", rungs_of(db, member->id),
                     "titles", db_titles_of(db, member->id), "records",
                     records_by_game(db, member->id), "results", recent_results(tx, member->id),
                     "tournaments_won", db_tournaments_won(db, member->id), "decisions",
                     member->id == tx->asker ? query_own_decisions(tx) : NULL);
}

static json_t *ratings_by_game(ReadTx *tx, const RatingRules *rules, Id member)
{
    json_t *ratings = json_object();
    g_autofree const GameKind **kinds = club_games(tx->db);
    for (const GameKind **kind = kinds; *kind; kind++) {
        RatingStep step = rating_now(tx->db, rules, (*kind)->name, member, tx->now);
        json_object_set_new(ratings, (*kind)->name,
                            json_pack("{s:f, s:f, s:i}", "rating", step.rating, "deviation",
                                      step.deviation, "games", step.games));
    }
    return ratings;
}

json_t *query_profile_for_api(ReadTx *tx, const char *name, GError **error)
{
    g_autoptr(Member) member = member_shown(tx, name, error);
    if (!member)
        return NULL;
    RatingRules rules = rating_rules(tx->db);
    json_t *records = db_head_to_head(tx->db, member->id);
    EACH_ITEM(record, records) {
        json_object_set(record, "game", json_object_get(record, "kind"));
        json_object_del(record, "kind");
    }
    return json_pack("{s:s, s:o, s:o, s:o}", "name", member->name, "ratings",
                     ratings_by_game(tx, &rules, member->id), "ladders",
                     rungs_of(tx->db, member->id), "head_to_head", records);
}

json_t *query_profiles_for_api(ReadTx *tx, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    RatingRules rules = rating_rules(tx->db);
    json_auto_t *members = people(tx);
    json_t *summaries = json_array();
    EACH_ITEM(member, members)
        json_array_append_new(summaries,
                              json_pack("{s:s, s:o}", "name", field_text(member, "name"), "ratings",
                                        ratings_by_game(tx, &rules, field_int(member, "id"))));
    return json_pack("{s:o}", "members", summaries);
}
