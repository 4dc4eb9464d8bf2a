/* The index is in order of tags, and far too large to hold. So it is first summed up by result, and
 * only the results whose sums are off have their tags compared. */
#include <sodium.h>

#include "daemon/model/archive.h"
#include "daemon/query/audit.h"

typedef struct {
    Id result;
    guint64 sum; /* of the hashes of what is stored, less those of what is due */
} Balance;

typedef struct {
    Shelf shelf;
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

static guint64 hash_of(const char *tag, Shelf shelf)
{
    unsigned char key[crypto_shorthash_KEYBYTES] = {0};
    memcpy(key, &shelf.ended, sizeof shelf.ended);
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

static void add_stored(const char *tag, Shelf shelf, void *balances)
{
    balance_of(balances, shelf.result)->sum += hash_of(tag, shelf);
}

/* Fills in when it ended. A result that doesn't exist is due none. */
static GStrv tags_due(Db *db, Shelf *shelf)
{
    Result result = {0};
    if (!db_result(db, shelf->result, &result))
        return g_new0(char *, 1);
    shelf->ended = result.ended;
    g_auto(GameRow) game = {0};
    const GameKind *kind = game_kind_find(result.kind, NULL);
    bool has_game = kind && result.game && db_game(db, result.game, &game);
    return archive_tags(&result, has_game ? variant_of(kind, game.options) : NULL);
}

static void subtract_due(Db *db, GHashTable *balances, Id result)
{
    Shelf shelf = {.result = result};
    Balance *balance = balance_of(balances, result);
    g_auto(GStrv) tags = tags_due(db, &shelf);
    for (char **tag = tags; *tag; tag++)
        balance->sum -= hash_of(*tag, shelf);
}

static Suspect *suspect_new(Db *db, Id result)
{
    Suspect *suspect = g_new(Suspect, 1);
    *suspect =
        (Suspect){{.result = result}, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char **tags = tags_due(db, &suspect->shelf);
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
            g_tree_insert(suspects, &suspect->shelf.result, suspect);
    }
    return suspects;
}

static void tick_off(const char *tag, Shelf shelf, void *suspects)
{
    Suspect *suspect = g_tree_lookup(suspects, &shelf.result);
    if (!suspect ||
        (shelf.ended == suspect->shelf.ended && g_hash_table_remove(suspect->missing, tag)))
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
    Id result = suspect->shelf.result;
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
        db_tags(db, tick_off, suspects);
    g_tree_foreach(suspects, describe, differences);
    return differences;
}
