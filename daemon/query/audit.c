#include "daemon/query/audit.h"

#include <sodium.h>

#include "daemon/model/archive.h"
#include "daemon/model/ladder.h"
#include "daemon/model/other_game.h"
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
    g_autoptr(GArray) games = db_games_unlike_their_result(db);
    EACH_OF(Id, game, games)
        json_array_append_new(differences,
                              phrase("result.audit.game", "{s:I}", "game", (json_int_t)*game));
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
    g_autofree const GameKind **kinds = club_games(db);
    for (const GameKind **kind = kinds; *kind; kind++)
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
    g_autoptr(GArray) rungs = db_rungs(audit->db, field_int(ladder, "id"));
    for (guint i = 0; i < MAX(order->len, rungs->len); i++) {
        Rung rung = i < rungs->len ? g_array_index(rungs, Rung, i) : (Rung){0};
        if (i >= order->len || rung.member != g_array_index(order, Id, i) ||
            rung.rung != (int)i + 1)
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
    json_auto_t *inconsistent = db_challenges_inconsistent(audit->db, field_int(ladder, "id"));
    EACH_ITEM(challenge, inconsistent)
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

/* The index is in order of tags, and far too large to hold. So it is first summed up by result, and
 * only the results whose sums are off have their tags compared. */

typedef struct {
    Id result;
    guint64 sum; /* of the hashes of what is stored, less those of what is due */
} Balance;

typedef struct {
    ResultOrder order;
    GHashTable *missing;
    int strays;
    char *first_stray;
} Suspect;

static void suspect_free(void *data)
{
    Suspect *suspect = data;
    g_hash_table_unref(suspect->missing);
    g_free(suspect->first_stray);
    g_free(suspect);
}

static guint64 hash_of(const char *tag, ResultOrder order)
{
    unsigned char key[crypto_shorthash_KEYBYTES] = {0};
    memcpy(key, &order.ended, sizeof order.ended);
    guint64 hash = 0;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)tag, strlen(tag), key);
    return hash;
}

static Balance *balance_of(GHashTable *balances, Id result)
{
    Balance *balance = g_hash_table_lookup(balances, &result);
    if (!balance) {
        balance = g_memdup2(&(Balance){result}, sizeof *balance);
        g_hash_table_add(balances, balance);
    }
    return balance;
}

static void add_stored(const char *tag, ResultOrder order, void *balances)
{
    balance_of(balances, order.result)->sum += hash_of(tag, order);
}

/* Fills in when it ended. A result that doesn't exist is due none. */
static GStrv tags_due(Db *db, ResultOrder *order)
{
    Result result = {0};
    if (!db_result(db, order->result, &result))
        return g_new0(char *, 1);
    order->ended = result.ended;
    g_auto(GameRow) game = {0};
    const GameKind *kind = game_kind_find(result.kind, NULL);
    bool has_game = kind && result.game && db_game(db, result.game, &game);
    return archive_tags(&result, has_game ? variant_of(kind, game.options) : NULL);
}

static void subtract_due(Db *db, GHashTable *balances, Id result)
{
    ResultOrder order = {.result = result};
    Balance *balance = balance_of(balances, result);
    g_auto(GStrv) tags = tags_due(db, &order);
    for (char **tag = tags; *tag; tag++)
        balance->sum -= hash_of(*tag, order);
}

static Suspect *suspect_new(Db *db, Id result)
{
    Suspect *suspect = g_new(Suspect, 1);
    *suspect =
        (Suspect){{.result = result}, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char **tags = tags_due(db, &suspect->order);
    for (char **tag = tags; *tag; tag++)
        g_hash_table_add(suspect->missing, *tag);
    return suspect;
}

static int by_id(const void *a, const void *b, void *unused)
{
    return (*(const Id *)a > *(const Id *)b) - (*(const Id *)a < *(const Id *)b);
}

static GTree *find_suspects(Db *db)
{
    g_autoptr(GHashTable) balances =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    db_tags(db, add_stored, balances);
    for (Id id = 0; (id = db_result_after(db, id));)
        subtract_due(db, balances, id);

    GTree *suspects = g_tree_new_full(by_id, NULL, NULL, suspect_free);
    g_autoptr(GList) all = g_hash_table_get_keys(balances);
    for (const GList *each = all; each; each = each->next) {
        const Balance *balance = each->data;
        Suspect *suspect = balance->sum ? suspect_new(db, balance->result) : NULL;
        if (suspect)
            g_tree_insert(suspects, &suspect->order.result, suspect);
    }
    return suspects;
}

static void match_stored_tag(const char *tag, ResultOrder order, void *suspects)
{
    Suspect *suspect = g_tree_lookup(suspects, &order.result);
    if (!suspect ||
        (order.ended == suspect->order.ended && g_hash_table_remove(suspect->missing, tag)))
        return;
    if (!suspect->strays++)
        suspect->first_stray = g_utf8_make_valid(tag, -1);
}

static json_t *difference(const char *code, Id result, int count, const char *tag)
{
    return phrase(code, "{s:I, s:i, s:s}", "result", (json_int_t)result, "count", count, "tag",
                  tag);
}

static gboolean describe(void *id, void *data, void *differences)
{
    const Suspect *suspect = data;
    Id result = suspect->order.result;
    g_autoptr(GList) missing =
        g_list_sort(g_hash_table_get_keys(suspect->missing), (GCompareFunc)strcmp);
    if (missing)
        json_array_append_new(differences, difference("archive.audit.missing", result,
                                                      (int)g_list_length(missing), missing->data));
    if (suspect->strays)
        json_array_append_new(differences, difference("archive.audit.stray", result,
                                                      suspect->strays, suspect->first_stray));
    return false;
}

json_t *audit_tags(Db *db)
{
    json_t *differences = json_array();
    g_autoptr(GTree) suspects = find_suspects(db);
    if (g_tree_nnodes(suspects))
        db_tags(db, match_stored_tag, suspects);
    g_tree_foreach(suspects, describe, differences);
    return differences;
}
