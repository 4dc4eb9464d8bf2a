#include "daemon/mail/in/archive_search.h"

#include "daemon/base/input.h"
#include "daemon/club/inbox.h"
#include "daemon/mail/in/choose.h"
#include "daemon/mail/in/wording.h"
#include "daemon/model/day.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_LINE = 200, LONGEST_NAME = 4, YEAR_DIGITS = 4 };

typedef struct {
    GString *player, *opponent; /* as typed */
    const GameKind *kind;
    const char *result;
    gint64 year;
    int years_ago; /* from 1 for this year, or 0 */
    bool own;      /* it says "I" or "my" */
    bool narrowed; /* it has a word that only a search would have */
    int name_words;
} Search;

static void search_clear(Search *search)
{
    g_string_free(search->player, true);
    g_string_free(search->opponent, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

const GameKind *archive_search_game(const char *word)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (g_str_has_prefix(word, (*kind)->name))
            return *kind;
    return NULL;
}

/* Reads an outcome, a year or a game at word `at`, and returns the number of its words. */
static guint read_filter(Search *search, const GArray *words, guint at)
{
    static const char *const RESULTS[] = {"won", "lost", "drawn"};
    static const char *const YEARS[] = {"archive/this year", "archive/last year"};
    const char *word = g_array_index(words, TypedWord, at).text;
    for (size_t i = 0; i < G_N_ELEMENTS(RESULTS); i++) {
        g_autofree char *list = g_strconcat("archive/", RESULTS[i], NULL);
        if (lexicon_has(list, word)) {
            search->result = RESULTS[i];
            return 1;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(YEARS); i++) {
        guint count = lexicon_match(YEARS[i], words, at);
        if (count) {
            search->years_ago = (int)i + 1;
            return count;
        }
    }
    if (strlen(word) == YEAR_DIGITS && input_count(word))
        search->year = input_count(word);
    else if (archive_search_game(word))
        search->kind = archive_search_game(word);
    else
        return 0;
    return 1;
}

/* Any other word is part of a name: the player's, or after "against" the opponent's. */
static Search search_of(const GArray *words)
{
    Search search = {g_string_new(NULL), g_string_new(NULL)};
    GString *name = search.player;
    for (guint at = 0; at < words->len;) {
        const char *word = g_array_index(words, TypedWord, at).text;
        guint count = read_filter(&search, words, at);
        at += MAX(count, 1);
        search.narrowed |=
            count || lexicon_has("archive/against", word) || lexicon_has("archive/by", word);
        if (count || lexicon_has("archive/filler", word) || lexicon_has("archive/by", word))
            continue;
        if (lexicon_has("archive/against", word)) {
            name = search.opponent;
        } else if (lexicon_has("archive/own", word)) {
            search.own = true;
        } else {
            g_string_append_printf(name, "%s%s", name->len ? " " : "", word);
            search.name_words++;
        }
    }
    return search;
}

/* "archive Bram", "games against Bram" and "the 2025 archive" are searches, but "games are fun" and
 * "help with the archive" are not. */
bool archive_search_is_line(const char *line)
{
    if (strlen(line) > LONGEST_LINE)
        return false;
    g_autofree char *request = command_without_courtesies(line);
    g_autoptr(GArray) words = typed_line_words(request);
    if (!words->len)
        return false;
    g_auto(Search) search = search_of(words);
    if (search.name_words > LONGEST_NAME)
        return false;
    const char *last = g_array_index(words, TypedWord, words->len - 1).text;
    return lexicon_match("command/archive", words, 0) ||
           (lexicon_match("archive/games", words, 0) && search.narrowed) ||
           (lexicon_has("archive/last", last) && !search.name_words);
}

/* The archive also has the games of past members. */
static Id choose_player(const Reply *reply, const CommandCall *call, const char *typed,
                        GError **error)
{
    json_auto_t *people = club_people(reply->tx), *past = club_past_people(reply->tx);
    json_array_extend(people, past);
    return choose_person(reply, call, typed, people, error);
}

static bool add_member(const Reply *reply, const CommandCall *call, json_t *asked, const char *role,
                       const GString *typed, GError **error)
{
    Id member = typed->len ? choose_player(reply, call, typed->str, error) : 0;
    if (member)
        json_object_set_new(asked, role, json_integer(member));
    return member || !typed->len;
}

json_t *archive_search_read(const Reply *reply, const CommandCall *call, GError **error)
{
    const WriteTx *tx = reply->tx;
    g_autofree char *request = command_without_courtesies(call->text);
    ReadTx read = write_as_read(tx);
    const GameKind *other = wording_cut_other_game(&read, request);
    g_autoptr(GArray) words = typed_line_words(request);
    g_auto(Search) search = search_of(words);
    search.kind = other ? other : search.kind;
    gint64 year =
        search.years_ago ? club_year(tx->club, tx->now) + 1 - search.years_ago : search.year;
    json_auto_t *asked = json_pack("{s:s, s:s?, s:s?, s:o?}", "topic", "archive", "game",
                                   search.kind ? search.kind->name : NULL, "result", search.result,
                                   "year", year ? json_sprintf("%" G_GINT64_FORMAT, year) : NULL);
    if (!add_member(reply, call, asked, "player", search.player, error) ||
        !add_member(reply, call, asked, "opponent", search.opponent, error))
        return NULL;
    /* "Won against Bram" is about the asker, and so is "Bram's games against me". */
    bool needs_player =
        search.opponent->len || (search.result && !g_str_equal(search.result, "drawn"));
    if (search.player->len ? search.own && !search.opponent->len : search.own || needs_player)
        json_object_set_new(asked, search.player->len ? "opponent" : "player",
                            json_integer(tx->member));
    return json_incref(asked);
}
