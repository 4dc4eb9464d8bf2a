#include "daemon/core/archive.h"

typedef GPtrArray Tags;

#define add(tags, ...) g_ptr_array_add(tags, g_strdup_printf(__VA_ARGS__))
#define ID "%" G_GINT64_FORMAT

static GStrv finish(Tags *tags)
{
    g_ptr_array_add(tags, NULL);
    return (GStrv)g_ptr_array_free(tags, false);
}

static void add_players(Tags *tags, Id one, Id other)
{
    if (one && other)
        add(tags, "pair " ID " " ID, MIN(one, other), MAX(one, other));
    else if (one || other)
        add(tags, "player " ID, one ? one : other);
}

static void add_contest(Tags *tags, ContestKind contest, Id id)
{
    if (contest)
        add(tags, "%s " ID, contest_kind_name(contest), id);
}

static void add_outcome(Tags *tags, const char *outcome, Id player)
{
    add(tags, "%s " ID, outcome, ending_named(outcome) ? 0 : player);
}

GStrv archive_lasting_tags(const Result *result, const char *variant)
{
    Tags *tags = g_ptr_array_new();
    add(tags, "all");
    add(tags, "game %s", result->kind);
    if (variant)
        add(tags, "variant %s", variant);
    add_contest(tags, result->contest, result->contest_id);
    for (int i = 0; i < result->seats; i++) {
        add_players(tags, result->seat[i].member, 0);
        for (int j = 0; j < i; j++)
            add_players(tags, result->seat[i].member, result->seat[j].member);
    }
    return finish(tags);
}

GStrv archive_outcome_tags(const Result *result)
{
    Tags *tags = g_ptr_array_new();
    add_outcome(tags, ending_name(result->ending), 0);
    int winners = 0;
    for (int i = 0; i < result->seats; i++)
        winners += result->seat[i].place == 1;
    if (winners > 1)
        add_outcome(tags, "drawn", 0);
    for (int i = 0; winners && i < result->seats; i++)
        add_outcome(tags,
                    result->seat[i].place > 1 ? "lost"
                    : winners > 1             ? "drawn"
                                              : "won",
                    result->seat[i].member);
    return finish(tags);
}

GStrv archive_possible_outcome_tags(const Result *result)
{
    Tags *tags = g_ptr_array_new();
    for (Ending ending = ENDING_PLAYED; ending <= ENDING_VOID; ending++)
        add_outcome(tags, ending_name(ending), 0);
    add_outcome(tags, "drawn", 0);
    for (int i = 0; i < result->seats; i++) {
        add_outcome(tags, "won", result->seat[i].member);
        add_outcome(tags, "lost", result->seat[i].member);
        add_outcome(tags, "drawn", result->seat[i].member);
    }
    return finish(tags);
}

static GStrv search_tags(const Search *search)
{
    Tags *tags = g_ptr_array_new();
    add_players(tags, search->player, search->opponent);
    add_contest(tags, search->contest, search->contest_id);
    if (search->outcome)
        add_outcome(tags, search->outcome, search->player);
    if (search->variant)
        add(tags, "variant %s", search->variant);
    if (search->kind)
        add(tags, "game %s", search->kind);
    if (!tags->len)
        add(tags, "all");
    return finish(tags);
}

/* Each list in turn leaps to the place that the last one reached; where all stand still is a match.
 * So the work follows the shortest list, not the size of the archive. */
void archive_search(Db *db, const Search *search, bool (*visit)(Shelf, void *), void *data)
{
    g_auto(GStrv) tags = search_tags(search);
    guint count = g_strv_length(tags), agreeing = 0;
    Shelf at = search->last.ended ? search->last : (Shelf){G_MAXINT64, G_MAXINT64};
    for (guint turn = 0;; turn = (turn + 1) % count) {
        Shelf found = db_tag_seek(db, tags[turn], at);
        if (!found.result || found.ended < search->since)
            return;
        agreeing = found.result == at.result && found.ended == at.ended ? agreeing + 1 : 1;
        at = found;
        if (agreeing < count)
            continue;
        if (!visit(at, data))
            return;
        at.result--;
        agreeing = 0;
    }
}
