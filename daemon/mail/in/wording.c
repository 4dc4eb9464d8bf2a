#include "daemon/mail/in/wording.h"

#include <string.h>

#include "daemon/query/member.h"
#include "daemon/query/other_game.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

enum { LONGEST_LINE = 300, MOST_WORDS = 30, LONGEST_NAME_IN_WORDS = 3 };

/* One bit for each word of a line. */
typedef guint32 WordSet;

static const char *const POLITE[] = {"ask/opener", "ask/closer", "move/greeting", "move/farewell",
                                     "request/filler"};

static GArray *words_of(const char *line)
{
    bool readable = strlen(line) <= LONGEST_LINE && g_utf8_validate(line, -1, NULL);
    GArray *words = typed_line_words(readable ? line : "");
    for (guint at = MIN(words->len, MOST_WORDS); at-- > 0;)
        if (lexicon_has("request/particle", g_array_index(words, TypedWord, at).text))
            g_array_remove_index(words, at);
    return words->len > MOST_WORDS ? g_array_set_size(words, 0) : words;
}

static WordSet words_in(const char *list, const GArray *words)
{
    WordSet found = 0;
    for (guint at = 0; at < words->len; at++)
        found |= ((1U << lexicon_match(list, words, at)) - 1) << at;
    return found;
}

static WordSet words_ending_in(const char *list, const GArray *words)
{
    g_autofree const char **entries = lexicon_entries(list);
    WordSet found = 0;
    for (guint at = 0; at < words->len; at++)
        for (const char **entry = entries; *entry; entry++)
            if (g_str_has_suffix(g_array_index(words, TypedWord, at).text, *entry))
                found |= 1U << at;
    return found;
}

char *wording_read(const char *line, const char *verb, const char *noun)
{
    g_autoptr(GArray) words = words_of(line);
    WordSet known = words_in(verb, words);
    WordSet nouns = known && noun ? words_in(noun, words) : 0;
    if (!known || (noun && !nouns && !words_ending_in(noun, words)))
        return NULL;
    known |= nouns;
    if (words_in("request/not", words) & ~known)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(POLITE); i++)
        known |= words_in(POLITE[i], words);
    g_autoptr(GString) rest = g_string_new(NULL);
    int count = 0;
    for (guint at = 0; at < words->len; at++)
        if (!(known & 1U << at))
            g_string_append_printf(rest, "%s%s", count++ ? " " : "",
                                   g_array_index(words, TypedWord, at).text);
    return count > LONGEST_NAME_IN_WORDS || talk_has_doubt(rest->str) ? NULL : g_strdup(rest->str);
}

bool wording_is(const char *line, const char *verb, const char *noun, bool bare)
{
    g_autofree char *rest = wording_read(line, verb, noun);
    return rest && !(bare && *rest);
}

bool wording_has(const char *line, const char *list)
{
    g_autoptr(GArray) words = words_of(line);
    return words_in(list, words) && !words_in("request/not", words);
}

const char *wording_after(const char *line, const char *list)
{
    const char *valid_end = NULL;
    g_utf8_validate(line, (gssize)MIN(strlen(line), LONGEST_LINE), &valid_end);
    g_autofree char *start = g_strndup(line, valid_end - line);
    g_autoptr(GArray) words = typed_line_words(start);
    for (guint at = 0, polite = 0; at <= polite && at < words->len; at++) {
        guint length = lexicon_match(list, words, at);
        if (length)
            return line + (g_array_index(words, TypedWord, at + length - 1).end - start);
        polite = MAX(polite, at + lexicon_match("ask/opener", words, at));
        polite = MAX(polite, at + lexicon_match("move/greeting", words, at));
        polite = MAX(polite, at + lexicon_match("request/subject", words, at));
    }
    return NULL;
}

/* The text before an entry of [LIST/PART] that only polite words follow, or NULL. */
static char *before_last(const char *text, const char *list, const char *part)
{
    g_autofree char *name = g_strjoin("/", list, part, NULL);
    g_autoptr(GArray) words = words_of(lexicon_exists(name) ? text : "");
    for (guint at = 0; at < words->len; at++) {
        const TypedWord *word = &g_array_index(words, TypedWord, at);
        guint length = lexicon_match(name, words, at);
        g_autofree char *after = length ? command_without_courtesies(word[length - 1].end) : NULL;
        if (after && !*after)
            return g_strndup(text, word->start - text);
    }
    return NULL;
}

char *wording_argument(const char *line, const char *list)
{
    const char *after = wording_after(line, list);
    g_autofree char *cut =
        after ? before_last(after, list, "tail") : before_last(line, list, "last");
    g_autoptr(GArray) denials = words_of(cut ? cut : after ? after : "");
    if ((!cut && !after) ||
        (words_in("request/not", denials) & ~words_in("terms/no clock", denials)))
        return NULL;
    return command_without_courtesies(cut ? cut : after);
}

json_t *wording_choose(const CommandCall *call, const char *typed, const json_t *options,
                       const char *none, GError **error)
{
    json_auto_t *fitting = choose_fitting(typed ? typed : "", options);
    Id id = choose_one(call, typed && json_array_size(fitting) ? typed : "", options, none, error);
    EACH_ITEM(option, options)
        if (id && field_int(option, "id") == id)
            return option;
    return NULL;
}

const GameKind *wording_choose_game(const Reply *reply, const CommandCall *call, GError **error)
{
    if (reply->game)
        return game_kind_find(reply->game->row.kind, error);
    return wording_choose_game_among(reply, call, GAME_KINDS, error);
}

const GameKind *wording_choose_game_among(const Reply *reply, const CommandCall *call,
                                          const GameKind *const *kinds, GError **error)
{
    json_auto_t *games = json_array();
    for (int i = 0; kinds[i]; i++) {
        json_auto_t *title = game_kind_title(kinds[i]);
        g_autofree char *name = wording_say(reply, title);
        json_array_append_new(games, json_pack("{s:i, s:s}", "id", i + 1, "name", name));
    }
    Id chosen = choose_one(call, "", games, "choose.which", error);
    return chosen ? kinds[chosen - 1] : NULL;
}

const GameKind *wording_cut_other_game(ReadTx *tx, char *line)
{
    const GameKind *found = NULL;
    int from = 0, to = 0;
    g_autofree const GameKind **kinds = query_game_kinds(tx);
    for (const GameKind **kind = kinds; *kind; kind++) {
        if (game_has_referee(*kind))
            continue;
        g_autofree char *name = g_regex_escape_string((*kind)->name, -1);
        g_autofree char *pattern = g_strconcat("(?<!\\w)", name, "(?!\\w)", NULL);
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0, end = 0;
        if (regex && g_regex_match(regex, line, 0, &match) &&
            g_match_info_fetch_pos(match, 0, &start, &end) && end - start > to - from) {
            found = *kind;
            from = start;
            to = end;
        }
    }
    memset(line + from, ' ', (size_t)(to - from));
    return found;
}

json_t *wording_phrase(const char *code, const json_t *values)
{
    json_t *said = phrase(code, NULL);
    json_object_update_missing(said, (json_t *)values);
    return said;
}

char *wording_say(const Reply *reply, const json_t *value)
{
    ReadTx read = write_as_read(reply->tx);
    Locale locale = query_locale(&read);
    return words_say(&locale, value);
}
