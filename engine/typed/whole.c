/* The text is cut into parts: the lines of the move, and the sentences around it. Every part must
 * then be accounted for, as a piece of the move whose words were all used or as harmless talk. */
#include "engine/typed/whole.h"

#include <string.h>

#include "engine/typed.h"
#include "engine/typed/attempt.h"
#include "engine/typed/talk.h"

enum {
    LONGEST_CUT = 300 /* bytes of a sentence that is tried at each comma */,
    LONGEST_QUOTE = 300
};

typedef struct {
    const char *line; /* in which it stands */
    char *text;
    Attempt *attempt; /* NULL unless it tries to be a move */
    Talk talk;
} Part;

typedef struct {
    TalkContext context;
    const View *view; /* NULL if no part can be a move */
    GArray *parts;
} Whole;

static void clear_part(void *data)
{
    Part *part = data;
    g_free(part->text);
    g_clear_pointer(&part->attempt, attempt_free);
}

static const Part *part_at(const Whole *whole, guint index)
{
    return index < whole->parts->len ? &g_array_index(whole->parts, Part, index) : NULL;
}

static Attempt *attempt_in(const Whole *whole, const char *text)
{
    const GameKind *kind = whole->context.kind;
    g_autoptr(Attempt) attempt = whole->view ? attempt_read(kind, whole->view, text) : NULL;
    return attempt && attempt->outcome >= ATTEMPT_UNREADABLE ? g_steal_pointer(&attempt) : NULL;
}

static bool reads_as_move(const Whole *whole, const char *text)
{
    g_autoptr(Attempt) attempt = attempt_in(whole, text);
    return attempt && attempt->outcome >= ATTEMPT_ILLEGAL;
}

static void add_part(Whole *whole, const char *line, const char *text)
{
    Part part = {line, g_strstrip(g_strdup(text)), attempt_in(whole, text)};
    part.talk = talk_judge(&whole->context, part.text);
    g_array_append_val(whole->parts, part);
}

static bool is_move_beside_talk(const Whole *whole, const char *move, const char *talk)
{
    return talk_judge(&whole->context, talk).harmless && reads_as_move(whole, move);
}

/* "2 O50, have a nice weekend" is two parts. */
static void add_sentence(Whole *whole, const char *line, const char *sentence)
{
    bool may_cut = strlen(sentence) <= LONGEST_CUT && !reads_as_move(whole, sentence);
    for (const char *at = sentence; may_cut && *at; at = g_utf8_next_char(at)) {
        bool dash = at > sentence && at[-1] == ' ' &&
                    g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_DASH_PUNCTUATION;
        if (!dash && !strchr(",;:(", *at))
            continue;
        const char *after = g_utf8_next_char(at);
        g_autofree char *before = g_strndup(sentence, after - sentence);
        if (is_move_beside_talk(whole, before, after) ||
            is_move_beside_talk(whole, after, before)) {
            add_part(whole, line, before);
            add_part(whole, line, after);
            return;
        }
    }
    add_part(whole, line, sentence);
}

static void add_line(Whole *whole, const char *line)
{
    if (*line == '>' || reads_as_move(whole, line)) {
        add_part(whole, line, line);
        return;
    }
    for (const char *start = line, *at = line; *at; at++) {
        if (at[1] && !(strchr(".!?", *at) && at[1] == ' '))
            continue;
        g_autofree char *sentence = g_strndup(start, at + 1 - start);
        add_sentence(whole, line, sentence);
        start = at + 1;
    }
}

/* The courtesies that were taken off a move's line may hide a word that is taken for a name. */
static bool has_doubt_around_move(const Part *part)
{
    const char *move = strstr(part->text, part->attempt->text);
    return move && talk_has_doubt(move + strlen(part->attempt->text));
}

static bool is_plain_move(const Whole *whole, guint index)
{
    const Part *part = part_at(whole, index), *before = part_at(whole, index - 1);
    bool opens = !before || !before->attempt;
    return !talk_is_question(part->text) && !talk_has_odd_sign(part->text) &&
           !talk_trails_off(part->text) && !has_doubt_around_move(part) &&
           !(opens && talk_continues(part->text)) &&
           !whole->context.kind->leaves_a_word(whole->view, part->attempt->text);
}

/* A word with a capital may be anything, as in "Rubbish". It is a sign-off if it follows a
 * greeting, or if it ends the mail and is either a known name or follows small talk. */
static bool is_sign_off(const Whole *whole, guint index)
{
    const Part *before = part_at(whole, index - 1), *next = part_at(whole, index + 1);
    const Talk *talk = &part_at(whole, index)->talk;
    bool follows_talk = before && !before->attempt && before->talk.is_cordial &&
                        (!before->talk.is_exclamation || talk->is_known_name);
    return talk->is_name &&
           ((follows_talk && before->talk.signs_off) ||
            ((talk->is_known_name || follows_talk) && (!next || next->talk.is_contact)));
}

/* `signed_off` says whether a signature may stand here, and is kept up to date. */
static bool is_harmless(const Whole *whole, guint index, bool *signed_off)
{
    const Part *part = part_at(whole, index), *next = part_at(whole, index + 1);
    bool after_initial = *signed_off && part->talk.is_name && part[-1].line == part->line;
    bool signature =
        is_sign_off(whole, index) || after_initial || (*signed_off && part->talk.is_contact);
    *signed_off = signature || part->talk.signs_off;
    if (next && next->attempt) {
        /* "Nice move: 1 M51" may be about the opponent's. */
        bool introduces = next->line == part->line || g_str_has_suffix(part->text, ":");
        return part->talk.harmless && part->talk.complete &&
               !(introduces && part->talk.names_another_move);
    }
    return signature || part->talk.harmless;
}

/* The lines of a move may each be fine, and leave a word unused once they are joined. */
static const char *unused_when_joined(const Whole *whole)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    const char *last = NULL;
    for (guint i = 0; i < whole->parts->len; i++) {
        const Part *part = part_at(whole, i);
        if (part->attempt) {
            g_string_append_printf(joined, "%s ", part->attempt->text);
            last = part->line;
        }
    }
    return last && whole->context.kind->leaves_a_word(whole->view, joined->str) ? last : NULL;
}

static void keep_first(char **kept, const char *text)
{
    if (!*kept && text)
        *kept = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_QUOTE));
}

static void find_remarks(const Whole *whole, Remarks *remarks)
{
    bool signed_off = false;
    for (guint i = 0; i < whole->parts->len; i++) {
        const Part *part = part_at(whole, i);
        if (!(part->attempt ? is_plain_move(whole, i) : is_harmless(whole, i, &signed_off)))
            keep_first(&remarks->unplaced, part->line);
        if (!part->attempt && talk_is_question(part->text) && !part->talk.is_contact &&
            !strstr(part->text, "://"))
            keep_first(&remarks->question, part->text);
        signed_off &= !part->attempt;
    }
    keep_first(&remarks->unplaced, unused_when_joined(whole));
}

bool typed_read_whole(const GameKind *kind, const View *view, const char *text, const char *names,
                      Move *move, Remarks *remarks, GError **error)
{
    g_auto(GStrv) name_words = typed_words(names);
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(Part));
    g_array_set_clear_func(parts, clear_part);
    Whole whole = {{kind, name_words}, view, parts};
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    for (char **line = lines; *line; line++)
        add_line(&whole, g_strstrip(*line));
    find_remarks(&whole, remarks);
    if (!view)
        return refuse(error, REFUSED_UNREADABLE, "typed.no_move", NULL);

    g_autoptr(GString) cut = g_string_new(NULL);
    for (guint i = 0; i < parts->len; i++)
        g_string_append_printf(cut, "%s\n", part_at(&whole, i)->text);
    return typed_read(kind, view, cut->str, move, error);
}

void typed_judge_talk(const GameKind *kind, const char *text, const char *names, Remarks *remarks)
{
    typed_read_whole(kind, NULL, text, names, NULL, remarks, NULL);
}

void remarks_clear(Remarks *remarks)
{
    g_clear_pointer(&remarks->unplaced, g_free);
    g_clear_pointer(&remarks->question, g_free);
}
