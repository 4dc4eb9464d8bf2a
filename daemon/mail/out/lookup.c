#include "daemon/mail/out/lookup.h"

#include "daemon/learn/figures.h"
#include "daemon/model/other_game.h"
#include "daemon/query/agenda.h"
#include "daemon/query/announcement.h"
#include "daemon/query/archive.h"
#include "daemon/query/front_page.h"
#include "daemon/query/game_json.h"
#include "daemon/query/invitation.h"
#include "daemon/query/ladder.h"
#include "daemon/query/leave.h"
#include "daemon/query/mail.h"
#include "daemon/query/match.h"
#include "daemon/query/member.h"
#include "daemon/query/profile.h"
#include "daemon/query/standings.h"
#include "daemon/query/table_result.h"
#include "daemon/query/tournament.h"
#include "engine/typed.h"

/* How many items of a list one mail shows, by the room that an item takes. */
enum { NAMES = 100, LINES = 25, PARAGRAPHS = 10, SECTIONS = 3 };

static size_t page_of(const Lookup *lookup)
{
    return (size_t)field_int(lookup->asked, "page");
}

/* Cuts the list `name` of an object down to the page that was asked for. Returns the object. */
static json_t *keep_page(Lookup *lookup, json_t *object, const char *name, size_t size)
{
    const json_t *list = json_object_get(object, name);
    size_t first = page_of(lookup) * size;
    json_t *kept = json_array();
    for (size_t i = first; i < MIN(first + size, json_array_size(list)); i++)
        json_array_append(kept, json_array_get(list, i));
    lookup->listed |= json_array_size(kept) > 0;
    lookup->more |= json_array_size(list) > first + size;
    json_object_set_new(object, name, kept);
    return object;
}

/* The same for the main list, whose whole length becomes `total`. */
static json_t *count_and_page(Lookup *lookup, json_t *object, const char *name, size_t size)
{
    json_object_set_new(object, "total",
                        json_integer((json_int_t)json_array_size(json_object_get(object, name))));
    return keep_page(lookup, object, name, size);
}

/* Takes over the list. */
static json_t *paged(Lookup *lookup, const char *name, json_t *list, size_t size)
{
    return list ? count_and_page(lookup, json_pack("{s:o}", name, list), name, size) : NULL;
}

static json_t *keep_first(json_t *list, size_t most)
{
    while (json_array_size(list) > most)
        json_array_remove(list, json_array_size(list) - 1);
    return list;
}

/* The items that have this field, and not as false, 0 or null. */
static json_t *those_with(const json_t *list, const char *field)
{
    json_t *found = json_array();
    EACH_ITEM(item, list)
        if (field_flag(item, field) || field_int(item, field) ||
            json_is_object(json_object_get(item, field)))
            json_array_append(found, item);
    return found;
}

static json_t *members(Lookup *lookup, GError **error)
{
    return paged(lookup, "members", query_members(lookup->tx), NAMES);
}

static json_t *profile(Lookup *lookup, GError **error)
{
    g_autofree char *name = query_member_name(lookup->tx, field_int(lookup->asked, "member"));
    json_t *shown = query_profile(lookup->tx, name ? name : "", error);
    EACH_ITEM(record, json_object_get(shown, "records"))
        keep_page(lookup, record, "opponents", PARAGRAPHS);
    keep_page(lookup, shown, "results", PARAGRAPHS);
    return keep_page(lookup, shown, "titles", PARAGRAPHS);
}

static json_t *ratings(Lookup *lookup, GError **error)
{
    json_t *shown = query_rating_lists(lookup->tx, error);
    EACH_ITEM(list, json_object_get(shown, "lists")) {
        json_auto_t *own = those_with(json_object_get(list, "rated"), "me");
        json_object_set(list, "mine", json_array_get(own, 0));
        count_and_page(lookup, list, "rated", LINES);
    }
    return shown;
}

static json_t *agenda(Lookup *lookup, GError **error)
{
    return paged(lookup, "items", query_agenda(lookup->tx, MOST_AGENDA_ITEMS, error), PARAGRAPHS);
}

static json_t *ladders(Lookup *lookup, GError **error)
{
    return paged(lookup, "ladders", query_ladders(lookup->tx, error), PARAGRAPHS);
}

static json_t *ladder_page(Lookup *lookup, Id id, GError **error)
{
    json_t *ladder = query_ladder(lookup->tx, id, error);
    keep_page(lookup, ladder, "challenges", PARAGRAPHS);
    return count_and_page(lookup, ladder, "rungs", LINES);
}

static bool has_asker(const json_t *table)
{
    json_auto_t *own = those_with(json_object_get(table, "players"), "me");
    return json_array_size(own) > 0;
}

/* The standings and the latest round go page by page. The asker's own sum is on the first. */
static json_t *rounds_page(Lookup *lookup, json_t *tournament)
{
    EACH_ITEM(table, json_object_get(tournament, "tables")) {
        keep_page(lookup, table, "players", LINES);
        json_object_set_new(table, "games", json_array());
    }
    json_t *latest = json_array_get(json_object_get(tournament, "pairings"), 0);
    if (latest)
        keep_page(lookup, latest, "boards", LINES);
    return keep_page(lookup, tournament, "staying", NAMES);
}

/* The final and the asker's group come first. Only those list their games. */
static json_t *tournament_page(Lookup *lookup, Id id, GError **error)
{
    json_t *tournament =
        query_standings(lookup->tx, id, page_of(lookup) ? SUMS_NONE : SUMS_OWN, error);
    if (field_flag(tournament, "by_rounds"))
        return rounds_page(lookup, tournament);
    json_t *tables = json_array();
    json_auto_t *others = json_array();
    EACH_ITEM(table, json_object_get(tournament, "tables")) {
        bool first =
            field_flag(table, "final") || has_asker(table) || field_int(tournament, "groups") == 1;
        if (first)
            keep_page(lookup, table, "games", LINES);
        else
            json_object_set_new(table, "games", json_array());
        json_array_append(first ? tables : others, table);
    }
    json_array_extend(tables, others);
    if (page_of(lookup) && json_array_size(tables) <= SECTIONS) /* later pages have more games */
        json_object_set_new(tournament, "tables", tables);
    else if (json_object_set_new(tournament, "tables", tables) == 0)
        keep_page(lookup, tournament, "tables", SECTIONS);
    return keep_page(lookup, tournament, "staying", NAMES);
}

typedef json_t *PageOf(Lookup *lookup, Id id, GError **error);

/* A page of each of the first few contests. Takes over their list of {id}. */
static json_t *pages_of(Lookup *lookup, json_t *given, PageOf *page)
{
    json_auto_t *contests = keep_first(given, SECTIONS);
    json_t *pages = json_array();
    EACH_ITEM(contest, contests)
        json_array_append_new(pages, page(lookup, field_int(contest, "id"), NULL));
    return pages;
}

/* The contests that the asker is in, which have `own_field`, and then the other open ones. Takes
 * over the list. */
static json_t *own_first(json_t *given, const char *own_field)
{
    json_auto_t *all = given;
    json_t *ordered = those_with(all, own_field);
    EACH_ITEM(contest, all)
        if (!field_flag(contest, own_field) && !field_int(contest, own_field) &&
            !field_flag(contest, "closed") && !field_int(contest, "closed"))
            json_array_append(ordered, contest);
    return ordered;
}

static json_t *standings(Lookup *lookup, GError **error)
{
    Id ladder = field_int(lookup->asked, "ladder");
    Id tournament = field_int(lookup->asked, "tournament");
    if (ladder)
        return json_pack("{s:[o]}", "ladders", ladder_page(lookup, ladder, error));
    if (tournament)
        return json_pack("{s:[o]}", "tournaments", tournament_page(lookup, tournament, error));
    json_t *playing = query_tournaments(lookup->tx, "playing", 0, LINES);
    return json_pack(
        "{s:o, s:o}", "ladders",
        pages_of(lookup, own_first(query_ladders(lookup->tx, NULL), "rung"), ladder_page),
        "tournaments", pages_of(lookup, own_first(playing, "entered"), tournament_page));
}

/* Whom the asker may challenge, and why not the others just above them. */
static json_t *add_opponents(json_t *ladder)
{
    const json_t *rungs = json_object_get(ladder, "rungs");
    gint64 own = field_int(json_object_get(ladder, "mine"), "rung");
    json_t *open = json_array(), *barred = json_array();
    for (gint64 above = own - 1; above > 0; above--) {
        json_t *rung = json_array_get(rungs, (size_t)above - 1);
        if (field_flag(rung, "may_challenge"))
            json_array_insert(open, 0, rung);
        else if (own - above <= SECTIONS && json_is_object(json_object_get(rung, "bar")))
            json_array_insert(barred, 0, rung);
    }
    json_object_update_new(ladder, json_pack("{s:o, s:o, s:I}", "open", open, "barred", barred,
                                             "total", (json_int_t)json_array_size(rungs)));
    return ladder;
}

static json_t *opponents_page(Lookup *lookup, Id id, GError **error)
{
    return keep_page(lookup, add_opponents(query_ladder(lookup->tx, id, error)), "open", LINES);
}

static json_t *opponents(Lookup *lookup, GError **error)
{
    json_auto_t *all = query_ladders(lookup->tx, NULL);
    json_auto_t *own = keep_first(those_with(all, "rung"), PARAGRAPHS);
    json_t *pages = json_array();
    EACH_ITEM(ladder, own)
        json_array_append_new(pages, opponents_page(lookup, field_int(ladder, "id"), NULL));
    return json_pack("{s:o}", "ladders", pages);
}

/* How many to fetch to fill the page and to know whether another follows. */
static int enough_for(const Lookup *lookup, int size)
{
    return ((int)page_of(lookup) + 1) * size + 1;
}

static json_t *tournaments(Lookup *lookup, GError **error)
{
    return paged(lookup, "tournaments",
                 query_tournaments(lookup->tx, NULL, 0, enough_for(lookup, PARAGRAPHS)),
                 PARAGRAPHS);
}

static json_t *matches(Lookup *lookup, GError **error)
{
    Id id = field_int(lookup->asked, "match");
    if (id)
        return json_pack("{s:[o]}", "matches", query_match(lookup->tx, id, error));
    json_t *shown = paged(lookup, "matches", query_matches_running(lookup->tx), SECTIONS);
    EACH_ITEM(match, json_object_get(shown, "matches"))
        json_object_update_new(match, query_match(lookup->tx, field_int(match, "id"), NULL));
    return shown;
}

static json_t *offers(Lookup *lookup, GError **error)
{
    return paged(lookup, "offers", query_offers(lookup->tx, enough_for(lookup, PARAGRAPHS)),
                 PARAGRAPHS);
}

static json_t *invitations(Lookup *lookup, GError **error)
{
    json_t *shown = paged(lookup, "invitations", query_invitations_open(lookup->tx), PARAGRAPHS);
    json_object_set_new(shown, "table_results", query_table_results_waiting(lookup->tx));
    return keep_page(lookup, shown, "table_results", PARAGRAPHS);
}

static json_t *settings(Lookup *lookup, GError **error)
{
    return json_pack(
        "{s:o, s:o, s:s}", "leave", keep_page(lookup, query_leave(lookup->tx), "leave", LINES),
        "mail", query_mail_preferences(lookup->tx), "timezone",
        lookup->locale->zone ? g_time_zone_get_identifier(lookup->locale->zone) : "UTC");
}

json_t *lookup_archive(ReadTx *tx, const json_t *asked, GError **error)
{
    g_autofree char *player = query_member_name(tx, field_int(asked, "player"));
    g_autofree char *opponent = query_member_name(tx, field_int(asked, "opponent"));
    const char *game = field_text(asked, "game");
    json_auto_t *wanted = json_pack(
        "{s:s?, s:s?, s:s?, s:o?, s:s?, s:s?, s:s?}", "player", player, "opponent", opponent,
        "game", game, "game_title", game_title(game), "result", field_text(asked, "result"), "year",
        field_text(asked, "year"), "before", field_text(asked, "before"));
    json_t *page = query_archive(tx, wanted, PARAGRAPHS, error);
    json_object_set(page, "wanted", wanted);
    return page;
}

static json_t *archive(Lookup *lookup, GError **error)
{
    json_t *page = lookup_archive(lookup->tx, lookup->asked, error);
    lookup->more = field_text(page, "before") != NULL;
    return page;
}

static json_t *records(Lookup *lookup, GError **error)
{
    return json_pack("{s:o}", "records", query_club_records(lookup->tx));
}

static json_t *announcements(Lookup *lookup, GError **error)
{
    return paged(lookup, "announcements",
                 query_announcements_since(lookup->tx, 0, enough_for(lookup, SECTIONS)), SECTIONS);
}

static json_t *about(Lookup *lookup, GError **error)
{
    return json_pack("{s:o}", "front", query_front_page(lookup->tx));
}

/* A GameView is one seat's view or a spectator's, so it shows no hand but the asker's own. */
static json_t *game(Lookup *lookup, GError **error)
{
    int move = (int)field_int(lookup->asked, "move");
    g_clear_pointer(&lookup->game_view, game_view_free);
    lookup->game_view =
        game_view_load_at(lookup->tx, field_int(lookup->asked, "game"), move, error);
    if (!lookup->game_view)
        return NULL;
    g_autofree char *note = game_view_note(lookup->game_view);
    return json_pack("{s:i, s:i, s:s?}", "move", move, "moves", game_view_length(lookup->game_view),
                     "own_note", note);
}

static json_t *moves(Lookup *lookup, GError **error)
{
    const GameView *game_view = lookup->game_view;
    json_t *shown = paged(lookup, "moves", game_view_legal_moves(game_view, error), LINES);
    json_t *list = json_object_get(shown, "moves");
    for (size_t i = 0; i < json_array_size(list); i++) {
        Move move = {0};
        game_view->kind->parse_move(json_string_value(json_array_get(list, i)), &move, NULL);
        json_array_set_new(list, i, game_view_preview(game_view, &move));
    }
    return shown;
}

static json_t *summaries_of_games(void)
{
    json_t *games = json_array();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        g_autofree char *summary = material_path(*kind, "summary.html");
        json_array_append_new(
            games, json_pack("{s:o, s:s}", "title", game_kind_title(*kind), "summary", summary));
    }
    return json_pack("{s:o}", "games", games);
}

static json_t *rules(Lookup *lookup, GError **error)
{
    if (!field_text(lookup->asked, "game"))
        return summaries_of_games();
    const GameKind *kind = game_kind_find(field_text(lookup->asked, "game"), error);
    if (!kind)
        return NULL;
    g_autofree char *template = material_path(kind, "rules.html");
    json_auto_t *specs = material_data(kind, "figures.json");
    return json_pack("{s:o, s:s, s:b, s:o}", "title", game_kind_title(kind), "rules", template,
                     "by_mail", true, "figures",
                     figures_draw_as_png(kind, specs, lookup->locale, lookup->figures, error));
}

static const struct {
    const char *name;
    json_t *(*find)(Lookup *lookup, GError **error);
} TOPICS[] = {
    {"members", members},
    {"profile", profile},
    {"ratings", ratings},
    {"agenda", agenda},
    {"ladders", ladders},
    {"standings", standings},
    {"opponents", opponents},
    {"tournaments", tournaments},
    {"matches", matches},
    {"offers", offers},
    {"invitations", invitations},
    {"settings", settings},
    {"archive", archive},
    {"records", records},
    {"announcements", announcements},
    {"about", about},
    {"game", game},
    {"moves", moves},
    {"rules", rules},
};

json_t *lookup_answer(Lookup *lookup)
{
    const char *topic = field_text(lookup->asked, "topic");
    g_autoptr(GError) error = NULL;
    json_t *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(TOPICS); i++)
        if (g_strcmp0(topic, TOPICS[i].name) == 0)
            found = TOPICS[i].find(lookup, &error);
    if (found && page_of(lookup) && !lookup->listed) {
        g_clear_pointer(&found, json_decref);
        refuse(&error, REFUSED_NOT_FOUND, "lookup.no_more", NULL);
    }
    if (!found) {
        json_t *why = json_incref(refusal_phrase(error));
        found = json_pack("{s:o}", "why", why ? why : phrase("club.cannot_read", NULL));
        topic = "refused";
    }
    json_object_update_new(found, json_pack("{s:o, s:b}", "template",
                                            json_sprintf("mails/lookups/%s.html", topic), "more",
                                            lookup->more));
    return found;
}
