#include "daemon/mail/in/typed_terms.h"

#include <string.h>

#include "daemon/mail/in/dates.h"
#include "engine/typed/lexicon.h"

enum { HOURS = 24, USUAL_MATCH = 2, USUAL_MATCH_ON_POINTS = 4 };

/* The longest entry so far, and what it means. */
typedef struct {
    const GArray *words;
    guint at, length;
    const GameKind *kind;
    char *options;
} Best;

/* Takes over `list`. */
static void try_list(Best *best, char *list, const GameKind *kind, const char *options)
{
    guint length = lexicon_exists(list) ? lexicon_match(list, best->words, best->at) : 0;
    g_free(list);
    if (length <= best->length)
        return;
    g_free(best->options);
    *best = (Best){best->words, best->at, length, kind, g_strdup(options)};
}

static void try_game(Best *best, const GameKind *kind)
{
    try_list(best, g_strjoin("/", "terms", kind->name, NULL), kind, "");
    for (const Preset *preset = kind->presets; preset && preset->name; preset++)
        try_list(best, g_strjoin("/", "terms", kind->name, preset->name, NULL), kind,
                 preset->options);
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++) {
        g_auto(GStrv) choices = g_strsplit(spec->choices ? spec->choices : "", "|", -1);
        for (char **choice = choices; *choice; choice++) {
            g_autofree char *option = g_strjoin("=", spec->name, *choice, NULL);
            try_list(best, g_strjoin("/", "terms", kind->name, spec->name, *choice, NULL), kind,
                     option);
        }
    }
}

guint typed_terms_read_game(TypedTerms *terms, const GArray *words, guint at)
{
    Best best = {words, at};
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (!terms->kind || terms->kind == *kind)
            try_game(&best, *kind);
    if (!best.length)
        return 0;
    terms->kind = best.kind;
    json_auto_t *options = options_parse(best.options, NULL);
    g_free(best.options);
    /* A preset gives way to an option that was named before it. */
    if (json_object_size(options) > 1)
        json_object_update_missing(terms->options, options);
    else
        json_object_update(terms->options, options);
    return best.length;
}

/* "quiet=20" or "bank=7d+1d" */
static guint read_setting(TypedTerms *terms, const GArray *words, guint at)
{
    const TypedWord *word = &g_array_index(words, TypedWord, at);
    if (*word->end != '=')
        return 0;
    g_autofree char *value = g_strndup(word->end + 1, strcspn(word->end + 1, " ,"));
    if (g_str_equal(word->text, "move") || g_str_equal(word->text, "bank")) {
        g_free(terms->clock);
        terms->clock = g_strjoin("=", word->text, value, NULL);
    } else {
        json_object_set_new(terms->options, word->text, json_string(value));
    }
    guint length = 1;
    while (at + length < words->len && word[length].start <= word->end + strlen(value))
        length++;
    return length;
}

static char *span_text(int hours)
{
    return hours % HOURS ? g_strdup_printf("%dh", hours) : g_strdup_printf("%dd", hours / HOURS);
}

/* "no clock", "3 days a move" or "7 days plus 1 day a move" */
static guint read_clock(TypedTerms *terms, const GArray *words, guint at)
{
    int start = 0, added = 0;
    guint end = at + lexicon_match("terms/no clock", words, at);
    if (end == at && (end += dates_read_hours(words, at, &start)) == at)
        return 0;
    guint plus = lexicon_match("terms/plus", words, end);
    guint more = start ? dates_read_hours(words, end + plus, &added) : 0;
    end += more ? plus + more : 0;
    end += lexicon_match("terms/a move", words, end);
    g_autofree char *first = span_text(start), *second = span_text(added);
    g_free(terms->clock);
    terms->clock = added   ? g_strdup_printf("bank=%s+%s", first, second)
                   : start ? g_strconcat("move=", first, NULL)
                           : g_strdup("none");
    return end - at;
}

/* "4 games", "3 players" or "match" */
static guint read_count(TypedTerms *terms, const GArray *words, guint at)
{
    if (lexicon_match("terms/match", words, at)) {
        terms->games = MAX(terms->games, USUAL_MATCH);
        return 1;
    }
    int number = 0;
    guint length = dates_read_number(words, at, &number);
    if (length && lexicon_match("terms/players", words, at + length))
        terms->seats = number;
    else if (length && (lexicon_match("terms/games", words, at + length) || terms->games > 1) &&
             number > 1) {
        terms->games = number;
        terms->has_length = true;
    } else
        return 0;
    return length + (lexicon_match("terms/players", words, at + length) ||
                     lexicon_match("terms/games", words, at + length));
}

/* "on total points", which implies a match */
static guint read_scoring(TypedTerms *terms, const GArray *words, guint at)
{
    guint length = lexicon_match("terms/on points", words, at);
    terms->on_points |= length > 0;
    if (length && !terms->has_length)
        terms->games = USUAL_MATCH_ON_POINTS;
    return length;
}

static guint read_bot(TypedTerms *terms, const GArray *words, guint at)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        for (const Bot *bot = (*kind)->bots; bot && bot->name; bot++) {
            g_autofree char *list = g_strconcat("terms/bot/", bot->name, NULL);
            bool named = g_str_equal(g_array_index(words, TypedWord, at).text, bot->name) &&
                         lexicon_match("terms/bot", words, at + 1);
            guint length = named ? 1 : lexicon_exists(list) ? lexicon_match(list, words, at) : 0;
            if (length) {
                terms->bot = bot->name;
                terms->any_bot = true;
                return length;
            }
        }
    if (!lexicon_match("terms/bot", words, at))
        return 0;
    return terms->any_bot = true;
}

static guint read_term(TypedTerms *terms, const GArray *words, guint at)
{
    static guint (*const READERS[])(TypedTerms *, const GArray *, guint) = {
        read_setting, read_scoring, typed_terms_read_game, read_clock, read_count, read_bot};
    guint length = 0;
    for (size_t i = 0; !length && i < G_N_ELEMENTS(READERS); i++)
        length = READERS[i](terms, words, at);
    if (!length && (length = lexicon_match("terms/with", words, at)))
        terms->has_with = true;
    return length ? length : lexicon_match("terms/and", words, at);
}

/* A filler is part of a name only between two of its other words, as in "Jan de Wit". */
TypedTerms typed_terms_read(const char *text)
{
    TypedTerms terms = {.options = json_object(), .games = 1};
    terms.names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) words = typed_line_words(text);
    const TypedWord *first = NULL, *last = NULL;
    for (guint at = 0, length = 0; at <= words->len; at += MAX(length, 1)) {
        const TypedWord *word = at < words->len ? &g_array_index(words, TypedWord, at) : NULL;
        length = word ? read_term(&terms, words, at) : 0;
        if (first &&
            (!word || length || strcspn(last->end, ",&") < (size_t)(word->start - last->end))) {
            g_ptr_array_add(terms.names, g_strndup(first->start, last->end - first->start));
            first = NULL;
        }
        if (word && !length && !(length = lexicon_match("terms/filler", words, at))) {
            first = first ? first : word;
            last = word;
            terms.has_prose |= !terms.has_with;
        }
    }
    return terms;
}

void typed_terms_clear(TypedTerms *terms)
{
    json_decref(terms->options);
    g_free(terms->clock);
    g_clear_pointer(&terms->names, g_ptr_array_unref);
}
