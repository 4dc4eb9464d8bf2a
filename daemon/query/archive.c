#include "daemon/query/archive.h"

#include "daemon/base/input.h"
#include "daemon/model/archive.h"
#include "daemon/model/day.h"
#include "daemon/model/member.h"
#include "daemon/model/other_game.h"
#include "daemon/query/game.h"
#include "daemon/query/member.h"
#include "db/member.h"

const char *const ARCHIVE_FILTERS[] = {"player", "opponent",   "game",   "variant", "year",
                                       "ladder", "tournament", "result", NULL};

json_t *result_summary(Db *db, Id result)
{
    json_t *summary = db_result_summary(db, result);
    json_t *players = json_array(), *winners = json_array();
    EACH_ITEM(seat, json_object_get(summary, "seats")) {
        json_array_append(players, json_object_get(seat, "name"));
        if (field_int(seat, "place") == 1)
            json_array_append(winners, json_object_get(seat, "name"));
    }
    json_object_update_new(summary,
                           json_pack("{s:o?, s:o, s:o, s:b}", "title",
                                     game_title(field_text(summary, "kind")), "players", players,
                                     "winners", winners, "shared", json_array_size(winners) > 1));
    return summary;
}

static bool refuse_filter(const json_t *wanted, const char *name, GError **error)
{
    return refuse(error, REFUSED_UNREADABLE, "archive.bad_filter", "{s:s, s:s}", "name", name,
                  "value", field_text(wanted, name));
}

/* A refusal says in `filter` which name it is about. */
static bool read_member(Db *db, const json_t *wanted, const char *filter, Id *member,
                        GError **error)
{
    const char *name = field_text(wanted, filter);
    *member = name ? member_find_any(db, name, error) : 0;
    if (name && !*member && error)
        json_object_set_new(refusal_phrase(*error), "filter", json_string(filter));
    return !name || *member;
}

static bool read_period(const Club *club, const json_t *wanted, Search *search, GError **error)
{
    gint64 year = input_count(field_text(wanted, "year"));
    if (field_text(wanted, "year") && (year < 1970 || year > 9000))
        return refuse_filter(wanted, "year", error);
    if (year) {
        search->since = club_new_year(club, (int)year);
        search->last = (ResultOrder){club_new_year(club, (int)year + 1) - 1, G_MAXINT64};
    }
    if (!field_text(wanted, "before"))
        return true;
    g_auto(GStrv) parts = g_strsplit(field_text(wanted, "before"), "-", 2);
    ResultOrder before = {input_count(parts[0]), parts[0] ? input_count(parts[1]) : 0};
    if (!before.ended || !before.result)
        return refuse_filter(wanted, "before", error);
    if (!year || before.ended <= search->last.ended)
        search->last = (ResultOrder){before.ended, before.result - 1};
    return true;
}

static bool read_contest(const json_t *wanted, Search *search, GError **error)
{
    for (ContestKind contest = CONTEST_LADDER; contest <= CONTEST_TOURNAMENT; contest++) {
        const char *name = contest_kind_name(contest);
        if (!field_text(wanted, name))
            continue;
        if (search->contest)
            return refuse(error, REFUSED_UNREADABLE, "archive.two_contests", NULL);
        search->contest = contest;
        search->contest_id = input_count(field_text(wanted, name));
        if (!search->contest_id)
            return refuse_filter(wanted, name, error);
    }
    return true;
}

static bool check_outcome(const Search *search, GError **error)
{
    const char *outcome = search->outcome;
    if (!outcome || ending_named(outcome) || g_str_equal(outcome, "drawn"))
        return true;
    if (!g_str_equal(outcome, "won") && !g_str_equal(outcome, "lost"))
        return refuse(error, REFUSED_UNREADABLE, "archive.bad_result", "{s:s}", "value", outcome);
    return search->player || refuse(error, REFUSED_UNREADABLE, "archive.whose_result", NULL);
}

static bool read_search(ReadTx *tx, const json_t *wanted, Search *search, GError **error)
{
    search->kind = field_text(wanted, "game");
    search->variant = field_text(wanted, "variant");
    search->outcome = field_text(wanted, "result");
    const GameKind *kind = search->kind ? club_game_find(tx->db, search->kind, error) : NULL;
    if (search->kind && !kind)
        return false;
    search->kind = kind ? kind->name : NULL;
    return read_member(tx->db, wanted, "player", &search->player, error) &&
           read_member(tx->db, wanted, "opponent", &search->opponent, error) &&
           read_period(tx->club, wanted, search, error) && read_contest(wanted, search, error) &&
           check_outcome(search, error);
}

typedef struct {
    Db *db;
    size_t most;
    json_t *results;
    ResultOrder last;
    bool more;
} Page;

static bool add_to_page(ResultOrder order, void *data)
{
    Page *page = data;
    page->more = json_array_size(page->results) == page->most;
    if (page->more)
        return false;
    json_array_append_new(page->results, result_summary(page->db, order.result));
    page->last = order;
    return true;
}

json_t *query_archive(ReadTx *tx, const json_t *wanted, int most, GError **error)
{
    Search search = {0};
    if (!query_may_browse(tx, error) || !read_search(tx, wanted, &search, error))
        return NULL;
    Page page = {tx->db, (size_t)most, json_array()};
    archive_search(tx->db, &search, add_to_page, &page);
    json_t *before = page.more ? json_sprintf("%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT,
                                              page.last.ended, page.last.result)
                               : NULL;
    return json_pack("{s:o, s:o?, s:o, s:o}", "results", page.results, "before", before, "player",
                     query_name_json(tx, search.player), "opponent",
                     query_name_json(tx, search.opponent));
}

static bool take_first(ResultOrder order, void *first)
{
    *(ResultOrder *)first = order;
    return false;
}

static json_t *years_with_results(ReadTx *tx)
{
    json_t *years = json_array();
    for (Search search = {0};;) {
        ResultOrder newest = {0};
        archive_search(tx->db, &search, take_first, &newest);
        if (!newest.result)
            return years;
        int year = club_year(tx->club, newest.ended);
        json_array_append_new(years, json_sprintf("%d", year));
        search.last = (ResultOrder){club_new_year(tx->club, year) - 1, G_MAXINT64};
    }
}

static json_t *variants_of(const GameKind *kind)
{
    json_t *variants = json_array();
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++) {
        if (!g_str_equal(spec->name, VARIANT_OPTION))
            continue;
        g_auto(GStrv) names = g_strsplit(spec->choices, "|", -1);
        for (char **name = names; *name; name++)
            json_array_append_new(variants, json_pack("{s:s, s:o}", "name", *name, "label",
                                                      variant_label(kind, *name)));
    }
    return variants;
}

json_t *query_archive_choices(ReadTx *tx)
{
    json_t *games = json_array();
    g_autofree const GameKind **kinds = club_games(tx->db);
    for (const GameKind **kind = kinds; *kind; kind++)
        json_array_append_new(games,
                              json_pack("{s:s, s:o, s:o}", "name", (*kind)->name, "title",
                                        game_kind_title(*kind), "variants", variants_of(*kind)));
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "players", db_archive_players(tx->db), "ladders",
                     db_archive_ladders(tx->db), "tournaments", db_archive_tournaments(tx->db),
                     "years", years_with_results(tx), "games", games);
}

static json_t *best_feats(Db *db, const char *kind)
{
    json_t *feats = json_array();
    for (g_autofree char *name = db_feat_name_after(db, kind, ""); name;) {
        json_t *feat = db_feat_best(db, kind, name);
        json_object_set_new(feat, "label", phrase(name, NULL));
        json_object_set_new(feat, "result", result_summary(db, field_int(feat, "result")));
        json_array_append_new(feats, feat);
        g_autofree char *done = name;
        name = db_feat_name_after(db, kind, done);
    }
    return feats;
}

json_t *query_club_records(ReadTx *tx)
{
    json_t *games = json_array();
    g_autofree const GameKind **kinds = club_games(tx->db);
    for (const GameKind **kind = kinds; *kind; kind++) {
        json_auto_t *feats = best_feats(tx->db, (*kind)->name);
        if (json_array_size(feats))
            json_array_append_new(games,
                                  json_pack("{s:s, s:o, s:O}", "game", (*kind)->name, "title",
                                            game_kind_title(*kind), "feats", feats));
    }
    return games;
}
