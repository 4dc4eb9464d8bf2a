/* Each word or set phrase gets a role from the lists in templates/words/LANGUAGE/talk.txt.
 *
 * A sentence is harmless if it has a greeting, a courtesy or small talk, and no word of doubt and
 * no word about a move. Words that no list has are allowed only in a clause that has a topic and is
 * not about the writer, and only a few. So "Sorry, the plumber flooded the cellar" is harmless, and
 * "Sorry, clumsy thumbs" is not, although no list has those two words. */
#include "engine/typed/talk.h"

#include <string.h>

#include "engine/square.h"
#include "engine/typed/lexicon.h"

enum { MOST_UNKNOWN = 3 /* in a clause */, MOST_NAME_WORDS = 4, LONGEST_FIRST_NAME = 9 };

/* Of two entries of equal length, the earlier role wins. */
typedef enum {
    ROLE_DOUBT,
    ROLE_MOVE,
    ROLE_GREETING,
    ROLE_COURTESY,
    ROLE_POLITE,
    ROLE_OCCASION,
    ROLE_TOPIC,
    ROLE_TIME,
    ROLE_PLAIN,
    ROLE_NAME,
    ROLE_LIKE_A_NAME, /* in no list, but written or placed as a name is */
    ROLE_UNKNOWN,
    ROLES
} Role;

static const char *const LISTS[ROLE_NAME] = {"doubt",    "move",  "greeting", "courtesy", "polite",
                                             "occasion", "topic", "time",     "plain"};

static const TypedWord *word_at(const GArray *words, guint index)
{
    return &g_array_index(words, TypedWord, index);
}

static bool has_digit(const TypedWord *word)
{
    return strpbrk(word->text, "0123456789");
}

static bool is_capitalised(const TypedWord *word)
{
    return g_unichar_isupper(g_utf8_get_char(word->start)) && !has_digit(word);
}

/* "Ann" or "J", but not "VOID". */
static bool looks_like_a_name(const TypedWord *word)
{
    return is_capitalised(word) &&
           (strlen(word->text) <= 2 ||
            !g_unichar_isupper(g_utf8_get_char(g_utf8_prev_char(word->end))));
}

static bool is_square(const TypedWord *word)
{
    return square_read(word->text, (Square){0}, &(Square){0});
}

static bool is_game_word(const TalkContext *context, const TypedWord *word)
{
    return context->kind && context->kind->is_move_word(word->text);
}

static bool is_player(const TalkContext *context, const TypedWord *word)
{
    return g_strv_contains((const char *const *)context->names, word->text);
}

static bool is_known_name(const TalkContext *context, const TypedWord *word)
{
    return is_player(context, word) || lexicon_has("name", word->text);
}

static Role listed_role(const GArray *words, guint at, guint *length)
{
    Role role = ROLE_UNKNOWN;
    *length = 1;
    for (Role each = 0; each < ROLE_NAME; each++) {
        guint matched = lexicon_match(LISTS[each], words, at);
        if (matched > *length || (matched && role == ROLE_UNKNOWN)) {
            role = each;
            *length = matched;
        }
    }
    return role;
}

/* A number is a tile or a row, unless it counts something else: "3 weeks", "two days". */
static bool is_amount(const GArray *words, guint at, Role role)
{
    const TypedWord *word = word_at(words, at);
    return (g_ascii_isdigit(*word->text) || role == ROLE_MOVE) &&
           lexicon_match("unit", words, at + 1);
}

/* The 7 of "Tuesday at 7". */
static bool is_hour(const GArray *words, guint at)
{
    return at >= 2 && g_ascii_isdigit(*word_at(words, at)->text) &&
           lexicon_has("hour", word_at(words, at - 1)->text) &&
           lexicon_has("time", word_at(words, at - 2)->text);
}

static Role role_at(const TalkContext *context, const GArray *words, guint at, guint *length)
{
    const TypedWord *word = word_at(words, at);
    Role role = listed_role(words, at, length);
    if (*length == 1 && is_amount(words, at, role)) {
        *length += lexicon_match("unit", words, at + 1);
        return ROLE_COURTESY;
    }
    if (is_hour(words, at))
        return ROLE_TIME;
    /* A player may be called Joke. */
    if (role == ROLE_DOUBT && *length == 1 && is_player(context, word) && looks_like_a_name(word) &&
        strlen(word->text) > 3)
        return ROLE_NAME;
    /* In "to see you both", the entries "to see you" and "you both" overlap. */
    if (role == ROLE_MOVE && at && lexicon_match("time", words, at - 1) > *length)
        return ROLE_TIME;
    if (role != ROLE_UNKNOWN)
        return role;
    if (is_game_word(context, word) || is_square(word) ||
        (has_digit(word) && strlen(word->text) <= 3))
        return ROLE_MOVE;
    if (is_known_name(context, word))
        return ROLE_NAME;
    return at && looks_like_a_name(word) ? ROLE_LIKE_A_NAME : ROLE_UNKNOWN;
}

/* At a comma, a bracket, a dash between spaces and the like. */
static bool ends_a_clause(const GArray *words, guint next)
{
    if (next == words->len)
        return true;
    const char *gap = word_at(words, next - 1)->end;
    const char *end = word_at(words, next)->start;
    return g_utf8_strlen(gap, end - gap) > 1 || strchr(",;:.(", *gap);
}

/* What a sentence is made of. */
typedef struct {
    int of_role[ROLES];
    int set_phrases; /* courtesies of more than one word */
    Role last;
    bool has_verb;      /* such as "is", on its own or after "move" */
    bool puts_off;      /* a clause is no more than "on Friday please" */
    bool known;         /* no clause has more unknown words than it may */
    bool last_is_known; /* the last clause has none */
} Tally;

static Tally tally_roles(const TalkContext *context, const GArray *words)
{
    Tally tally = {.last = ROLE_UNKNOWN, .known = true};
    int unknown = 0;
    bool has_topic = false, has_writer = false, has_time = false, has_polite = false,
         cordial = false;
    for (guint at = 0, length; at < words->len; at += length) {
        Role role = role_at(context, words, at, &length);
        bool ends = ends_a_clause(words, at + length);
        bool may_be_name =
            role == ROLE_UNKNOWN || (role == ROLE_PLAIN && lexicon_match("relative", words, at));
        if (may_be_name && tally.last == ROLE_GREETING && ends && !ends_a_clause(words, at))
            role = ROLE_LIKE_A_NAME; /* "thanks pam", "hi gran" */
        tally.last = role;
        tally.of_role[role]++;
        tally.set_phrases += role == ROLE_COURTESY && length > 1;
        unknown += role == ROLE_UNKNOWN;
        has_topic |= role == ROLE_TOPIC;
        has_writer |= length == 1 && lexicon_has("self", word_at(words, at)->text);
        has_time |= role == ROLE_TIME;
        has_polite |= role == ROLE_POLITE;
        cordial |= role == ROLE_GREETING || role == ROLE_COURTESY || role == ROLE_OCCASION ||
                   role == ROLE_TOPIC;
        tally.has_verb |= lexicon_match("asking", words, at) &&
                          (role == ROLE_PLAIN || (at && lexicon_match("a move", words, at - 1)));
        if (ends) {
            tally.puts_off |= has_time && has_polite && !cordial;
            tally.known &= unknown <= (has_topic && !has_writer ? MOST_UNKNOWN : 0);
            tally.last_is_known = !unknown;
            unknown = 0;
            has_topic = has_writer = has_time = has_polite = cordial = false;
        }
    }
    return tally;
}

/* `end` is what follows the last word. Before a colon, only a greeting or a courtesy will do. */
static bool is_complete(const Tally *tally, const char *end)
{
    const int *count = tally->of_role;
    if (strpbrk(end, ".!?") || talk_trails_off(end))
        return !talk_trails_off(end);
    if (strchr(end, ':') && !strchr(end, ')'))
        return count[ROLE_GREETING] + count[ROLE_COURTESY] && !count[ROLE_TOPIC] &&
               !count[ROLE_OCCASION] && tally->last != ROLE_PLAIN;
    return tally->last_is_known && tally->last != ROLE_PLAIN;
}

/* One kind word shows that "Brilliant!" and "Sorry, so slow" are harmless, but not "Is it good". */
static bool trusts_single_words(const Tally *tally, const GArray *words, const char *sentence)
{
    const int *count = tally->of_role;
    return !talk_is_question(sentence) && !lexicon_match("asking", words, 0) &&
           (!count[ROLE_PLAIN] || count[ROLE_TIME] || count[ROLE_POLITE]);
}

static bool has_word_of(const char *list, const GArray *words)
{
    for (guint at = 0; at < words->len; at++)
        if (lexicon_match(list, words, at))
            return true;
    return false;
}

/* Harmless words may still be about the move: "Good move?", "Your move is better", "On Friday
 * please" and "Train jolted, sorry". */
static bool may_concern_the_move(const Tally *tally, const GArray *words, const char *sentence)
{
    return (has_word_of("a move", words) && (talk_is_question(sentence) || tally->has_verb)) ||
           tally->puts_off || (tally->last == ROLE_POLITE && tally->of_role[ROLE_UNKNOWN]);
}

static void judge_words(const TalkContext *context, const GArray *words, const char *sentence,
                        Talk *talk)
{
    Tally tally = tally_roles(context, words);
    const int *count = tally.of_role;
    int courtesies =
        trusts_single_words(&tally, words, sentence) ? count[ROLE_COURTESY] : tally.set_phrases;
    bool only_names =
        count[ROLE_NAME] + count[ROLE_POLITE] == (int)words->len && !talk_is_question(sentence);
    talk->is_cordial = count[ROLE_GREETING] + courtesies + count[ROLE_OCCASION] + count[ROLE_TOPIC];
    talk->harmless =
        tally.known && !count[ROLE_DOUBT] && !count[ROLE_MOVE] && (talk->is_cordial || only_names);
    talk->harmless &= !may_concern_the_move(&tally, words, sentence);
    talk->is_exclamation = words->len == 1 && count[ROLE_COURTESY];
    talk->names_another_move = has_word_of("a move", words) && !has_word_of("own", words);
    talk->signs_off =
        tally.last == ROLE_GREETING || tally.last == ROLE_NAME || tally.last == ROLE_LIKE_A_NAME;
    talk->complete = is_complete(&tally, word_at(words, words->len - 1)->end);
}

/* "Pam", "Jan de Vries" or "Annelies Groen". A phone gives any first word a capital, so that one
 * must be in no list, and short. */
static bool is_name(const TalkContext *context, const GArray *words, const char *sentence)
{
    if (!words->len || words->len > MOST_NAME_WORDS || strpbrk(sentence, "!?"))
        return false;
    const TypedWord *first = word_at(words, 0);
    guint length = 0;
    Role role = role_at(context, words, 0, &length);
    if (role < ROLE_GREETING || !looks_like_a_name(first) ||
        !looks_like_a_name(word_at(words, words->len - 1)) ||
        (role == ROLE_UNKNOWN && g_utf8_strlen(first->text, -1) > LONGEST_FIRST_NAME))
        return false;
    for (guint at = 1; at < words->len; at++) {
        role = listed_role(words, at, &length);
        if (role < ROLE_GREETING || !(looks_like_a_name(word_at(words, at)) || role == ROLE_PLAIN))
            return false;
    }
    return true;
}

/* Whether the word is part of an e-mail address or a link. */
static bool is_in_address(const char *sentence, const TypedWord *word)
{
    const char *start = word->start;
    while (start > sentence && start[-1] != ' ')
        start--;
    g_autofree char *run = g_strndup(start, strcspn(start, " "));
    return (strchr(run, '@') && strchr(run, '.')) || strstr(run, "://") || strstr(run, "www.");
}

/* "Kerkstraat 4", "Tel. 01632 960 514" or "Secretary, Riverside Games Club". */
static bool is_contact(const TalkContext *context, const GArray *words, const char *sentence)
{
    bool marked = false;
    for (guint at = 0, length; at < words->len; at++) {
        const TypedWord *word = word_at(words, at);
        Role role = listed_role(words, at, &length);
        if (is_in_address(sentence, word) || lexicon_match("contact", words, at) ||
            (has_digit(word) && strlen(word->text) > 3)) {
            marked = true;
        } else if (role < ROLE_GREETING || is_square(word) ||
                   (!marked && is_game_word(context, word))) {
            return false;
        } else if (role != ROLE_PLAIN && !has_digit(word)) {
            if (!is_capitalised(word))
                return false;
            marked = true;
        }
    }
    return marked && words->len > 1 && !strpbrk(sentence, "!?");
}

Talk talk_judge(const TalkContext *context, const char *sentence)
{
    g_autoptr(GArray) words = typed_line_words(sentence);
    Talk talk = {0};
    if (talk_has_odd_sign(sentence))
        return talk;
    if (!words->len)
        return (Talk){.harmless = !talk_is_question(sentence), .complete = true};
    judge_words(context, words, sentence, &talk);
    talk.harmless &= !talk_continues(sentence);
    talk.is_name = is_name(context, words, sentence);
    talk.is_known_name = talk.is_name && is_known_name(context, word_at(words, 0));
    talk.is_contact = is_contact(context, words, sentence) ||
                      (words->len == 1 && lexicon_match("contact", words, 0));
    return talk;
}

bool talk_has_doubt(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    for (guint at = 0, length; at < words->len; at += length)
        if (listed_role(words, at, &length) == ROLE_DOUBT)
            return true;
    return false;
}

bool talk_continues(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    guint length = 0;
    return lexicon_match("joining", words, 0) &&
           (listed_role(words, 0, &length) >= ROLE_PLAIN || length == 1);
}

bool talk_is_unfinished(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    const TypedWord *last = words->len ? word_at(words, words->len - 1) : NULL;
    return last && !*last->end && lexicon_has("unfinished", last->text);
}

static bool is_friendly_picture(gunichar sign)
{
    static const gunichar RANGES[][2] = {
        {0x2600, 0x2603},   /* weather */
        {0x2614, 0x2615},   /* an umbrella and a cup */
        {0x263A, 0x263A},   /* a smile */
        {0x2665, 0x2665},   /* a heart */
        {0x2764, 0x2764},   /* a heart */
        {0x1F31E, 0x1F31E}, /* the sun */
        {0x1F324, 0x1F3B2}, /* weather, plants, food and parties */
        {0x1F3FB, 0x1F43E}, /* skin tones and animals */
        {0x1F44B, 0x1F44D}, /* a wave and a thumb up */
        {0x1F44F, 0x1F44F}, /* applause */
        {0x1F490, 0x1F49F}, /* flowers and hearts */
        {0x1F4AA, 0x1F4AA}, /* an arm */
        {0x1F600, 0x1F60E}, /* smiles */
        {0x1F617, 0x1F61D}, /* kisses and winks */
        {0x1F642, 0x1F642}, /* a smile */
        {0x1F64F, 0x1F64F}, /* thanks */
        {0x1F917, 0x1F917}, /* a hug */
        {0x1F91E, 0x1F91E}, /* crossed fingers */
        {0x1F923, 0x1F923}, /* laughter */
        {0x1F970, 0x1F973}, /* smiles */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++)
        if (sign >= RANGES[i][0] && sign <= RANGES[i][1])
            return true;
    return false;
}

bool talk_has_odd_sign(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar sign = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(sign);
        bool is_symbol = type == G_UNICODE_MATH_SYMBOL || type == G_UNICODE_OTHER_SYMBOL ||
                         type == G_UNICODE_UNASSIGNED;
        bool strikes = sign >= 0x335 && sign <= 0x338; /* a stroke through the letter before it */
        if (strikes ||
            (is_symbol && !is_friendly_picture(sign) && !g_utf8_strchr("+=<>|→°", -1, sign)))
            return true;
    }
    return false;
}

bool talk_is_question(const char *text)
{
    return strchr(text, '?') || strstr(text, "？") || strstr(text, "⁉");
}

bool talk_trails_off(const char *text)
{
    return strstr(text, "..") || strstr(text, "…");
}
