#include "daemon/model/archive.h"

#define ID "%" G_GINT64_FORMAT

/* A result is filed under every search that finds it, so that any search reads one list and skips
 * nothing. Crossing two lists would read both to the end where they have nothing in common. */
static char *tag_of(const Search *search)
{
    Id low = MIN(search->player, search->opponent), high = MAX(search->player, search->opponent);
    GString *tag = g_string_new("all");
    if (high)
        g_string_printf(tag, ID " " ID, low, high);
    if (search->kind)
        g_string_append_printf(tag, " g %s", search->kind);
    if (search->contest)
        g_string_append_printf(tag, " %s " ID, contest_kind_name(search->contest),
                               search->contest_id);
    if (search->outcome)
        g_string_append_printf(tag, " %s " ID, search->outcome,
                               ending_named(search->outcome) ? 0 : search->player);
    if (search->variant)
        g_string_append_printf(tag, " v %s", search->variant);
    return g_string_free(tag, false);
}

typedef struct {
    const Result *result;
    const char *variant;
    bool any_outcome;
    GHashTable *tags;
} Filing;

/* With and without each of the game, the variant and the contest. */
static void add_settings(const Filing *filing, Search search)
{
    enum { KIND = 1, VARIANT = 2, CONTEST = 4, ALL = 7 };
    search.contest_id = filing->result->contest_id;
    for (int named = 0; named <= ALL; named++) {
        search.kind = named & KIND ? filing->result->kind : NULL;
        search.variant = named & VARIANT ? filing->variant : NULL;
        search.contest = named & CONTEST ? filing->result->contest : CONTEST_NONE;
        g_hash_table_add(filing->tags, tag_of(&search));
    }
}

/* For that seat, or for the game as a whole if it is NULL. */
static const char *outcome_for(const Result *result, const ResultSeat *seat)
{
    int winners = 0;
    for (int i = 0; i < result->seats; i++)
        winners += result->seat[i].place == 1;
    if (winners && seat && seat->place > 1)
        return "lost";
    return winners > 1 ? "drawn" : winners && seat ? "won" : NULL;
}

static void add_outcomes(const Filing *filing, const ResultSeat *player, Id opponent)
{
    static const char *const OWN[] = {"won", "lost", "drawn"};
    const Result *result = filing->result;
    Search search = {player ? player->member : 0, opponent};
    add_settings(filing, search);
    for (Ending ending = ENDING_PLAYED; ending <= ENDING_VOID; ending++) {
        search.outcome = ending_name(ending);
        if (filing->any_outcome || ending == result->ending)
            add_settings(filing, search);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(OWN); i++) {
        search.outcome = OWN[i];
        if (filing->any_outcome || g_strcmp0(OWN[i], outcome_for(result, player)) == 0)
            add_settings(filing, search);
    }
}

static GStrv tags_of(const Result *result, const char *variant, bool any_outcome)
{
    g_autoptr(GHashTable) tags = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Filing filing = {result, variant, any_outcome, tags};
    for (int player = 0; player <= result->seats; player++)
        for (int opponent = 0; opponent <= result->seats; opponent++)
            if (!player || player != opponent)
                add_outcomes(&filing, player ? &result->seat[player - 1] : NULL,
                             opponent ? result->seat[opponent - 1].member : 0);
    GStrv list = (GStrv)g_hash_table_get_keys_as_array(tags, NULL);
    g_hash_table_steal_all(tags);
    return list;
}

GStrv archive_tags(const Result *result, const char *variant)
{
    return tags_of(result, variant, false);
}

GStrv archive_possible_tags(const Result *result, const char *variant)
{
    return tags_of(result, variant, true);
}

bool archive_has(Db *db, ResultOrder order)
{
    g_autofree char *tag = tag_of(&(Search){0});
    return db_tag_seek(db, tag, order).result == order.result;
}

void archive_search(Db *db, const Search *search, bool (*visit)(ResultOrder, void *), void *data)
{
    g_autofree char *tag = tag_of(search);
    ResultOrder at = search->last.ended ? search->last : (ResultOrder){G_MAXINT64, G_MAXINT64};
    for (;; at.result--) {
        at = db_tag_seek(db, tag, at);
        if (!at.result || at.ended < search->since || !visit(at, data))
            return;
    }
}
