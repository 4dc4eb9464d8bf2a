#include "engine/typed/reading.h"

#include <string.h>

#include "engine/play.h"
#include "engine/typed/attempt.h"

enum { MOST_SENTENCES = 8 };

/* Chat and quotations are never part of a move. */
static char *without_asides(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    GString *kept = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (!attempt_is_aside(*line))
            g_string_append_printf(kept, "%s\n", *line);
    return g_string_free(kept, false);
}

/* Tries again without the sentences that describe no move, as these may be small talk. */
static void fit_without_talk(const GameKind *kind, const View *view, const char *text, Fits *fits)
{
    g_auto(GStrv) sentences = g_regex_split_simple("(?<=[.!?])\\s+(?=\\S)|\\n\\n", text, 0, 0);
    guint count = g_strv_length(sentences);
    if (count < 2 || count > MOST_SENTENCES)
        return;
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **sentence = sentences; *sentence; sentence++) {
        Fits alone = {0};
        kind->fit_moves(view, *sentence, &alone);
        if (alone.described)
            g_string_append_printf(kept, "%s\n", *sentence);
    }
    Fits again = {0};
    kind->fit_moves(view, kept->str, &again);
    if (again.count)
        *fits = again;
}

static bool has_move(const Reading *reading, const Move *move)
{
    for (int i = 0; i < reading->count; i++)
        if (memcmp(&reading->moves[i], move, sizeof *move) == 0)
            return true;
    return false;
}

static void offer(Reading *reading, const Fits *fits)
{
    bool was_taught = reading->kind == READING_TAUGHT;
    Move taught = reading->moves[0];
    reading->count = fits_to_offer(fits);
    memcpy(reading->moves, fits->moves, reading->count * sizeof(Move));
    if (was_taught && reading->count == 1 && has_move(reading, &taught))
        return;
    /* The other words may have been small talk. */
    if (was_taught && fits->partial && !fits->corrected && !has_move(reading, &taught)) {
        reading->count = MIN(reading->count + 1, MOST_FITS);
        memmove(reading->moves + 1, reading->moves, (reading->count - 1) * sizeof(Move));
        reading->moves[0] = taught;
    }
    reading->kind = reading->count == 1 ? READING_ONE : READING_FEW;
    g_clear_error(&reading->reason);
}

/* A taught form keeps its reading, legal or not, against a fit that bends or ignores its words. */
static bool is_better(const Reading *reading, const Fits *fits)
{
    bool is_strained = fits->costs[0] >= COST_STRAINED;
    if (fits->corrected)
        return true;
    if (reading->kind == READING_TAUGHT)
        return !is_strained;
    return reading->reason->code != REFUSED_BY_RULES || !(is_strained || fits->partial);
}

/* Whether `part` stands in the text, and by itself has the fits of the whole text. */
static bool accounts_for(const GameKind *kind, const View *view, const char *text, const char *part,
                         const Fits *fits)
{
    g_autofree char *small_text = g_ascii_strdown(text, -1),
                    *small_part = g_ascii_strdown(part, -1);
    if (!strstr(small_text, small_part))
        return false;
    Fits alone = {0};
    kind->fit_moves(view, part, &alone);
    return alone.count == fits->count &&
           memcmp(alone.moves, fits->moves, alone.count * sizeof(Move)) == 0;
}

/* Whether every word of the sentence belongs to a taught form of the move. */
static bool spells_only(const GameKind *kind, const View *view, const char *sentence,
                        const Move *move)
{
    g_auto(Reading) alone = {0};
    return typed_read_whole(kind, view, sentence, "", alone.moves, &alone.remarks, &alone.reason) &&
           !alone.remarks.unplaced && memcmp(alone.moves, move, sizeof *move) == 0;
}

/* Whether the fits come only from reading an exactly written move loosely, as "red-cross@0,1"
 * without its square, and not from the words beside it. */
static bool adds_nothing(const GameKind *kind, const View *view, const char *text,
                         const Reading *reading, const Fits *fits)
{
    if (reading->kind != READING_TAUGHT || fits->corrected)
        return false;
    for (Language language = 0; language < LANGUAGES; language++) {
        g_autoptr(GString) typed = g_string_new(NULL);
        kind->write_typed(view, reading->moves, language, typed);
        if (accounts_for(kind, view, text, typed->str, fits))
            return true;
    }
    g_auto(GStrv) sentences = g_regex_split_simple("(?<=[.!?])\\s+|\\n+", text, 0, 0);
    for (int i = 0; sentences[i] && i < MOST_SENTENCES; i++)
        if (spells_only(kind, view, sentences[i], reading->moves) &&
            accounts_for(kind, view, text, sentences[i], fits))
            return true;
    g_autofree char *canonical = move_text(kind, reading->moves, MOVE_CANONICAL);
    return accounts_for(kind, view, text, canonical, fits);
}

/* What the rules have against the move as it was described, or else that nothing fits. */
static void explain(const GameKind *kind, const View *view, const Fits *fits, Reading *reading)
{
    GError *reason = NULL;
    if (!fits->count && fits->has_literal)
        kind->check_move(view, &fits->literal, &reason);
    /* A word that the taught forms lack is not what is wrong with a whole description. */
    bool is_wordy = g_str_has_suffix(reading->reason->message, ".unknown_word") && !fits->partial;
    if (!reason && !is_wordy && !refusal_is(reading->reason, "typed.no_move"))
        return;
    if (!reason && (fits->count || fits->gave_up))
        refuse(&reason, REFUSED_UNREADABLE, "typed.many_fit", "{s:i}", "most", MOST_FITS);
    else if (!reason)
        refuse(&reason, REFUSED_UNREADABLE, "typed.no_fit", NULL);
    g_error_free(reading->reason);
    reading->reason = reason;
}

/* A text with several taught moves, such as "1 M51 or 2 M52". */
static void offer_readings(const GameKind *kind, const View *view, Reading *reading)
{
    const json_t *readings = json_object_get(refusal_phrase(reading->reason), "readings");
    Reading several = {READING_FEW, .remarks = reading->remarks};
    if (json_array_size(readings) > MOST_FITS)
        return;
    EACH_ITEM(typed, readings) {
        const char *text = field_text(json_object_get(typed, "languages"), "en");
        g_autoptr(Attempt) attempt = attempt_read(kind, view, text);
        if (attempt->outcome == ATTEMPT_LEGAL && !has_move(&several, &attempt->move))
            several.moves[several.count++] = attempt->move;
    }
    if (several.count > 1) {
        g_error_free(reading->reason);
        *reading = several;
    }
}

Reading reading_of(const GameKind *kind, const View *view, const char *text, const char *names)
{
    Reading reading = {0};
    if (typed_read_whole(kind, view, text, names, reading.moves, &reading.remarks,
                         &reading.reason)) {
        reading.kind = READING_TAUGHT;
        reading.count = 1;
    }
    if (!view || (reading.kind == READING_TAUGHT && !reading.remarks.unplaced))
        return reading;

    g_autofree char *own_words = without_asides(text);
    Fits fits = {0};
    kind->fit_moves(view, own_words, &fits);
    if (!fits.count && fits.described && !fits.gave_up)
        fit_without_talk(kind, view, own_words, &fits);
    int count = fits_to_offer(&fits);
    if (refusal_is(reading.reason, "typed.several") && !(fits.corrected && count))
        offer_readings(kind, view, &reading);
    else if (count && count <= MOST_FITS && is_better(&reading, &fits) &&
             !adds_nothing(kind, view, own_words, &reading, &fits))
        offer(&reading, &fits);
    else if (fits.described && reading.reason && reading.reason->code != REFUSED_BY_RULES)
        explain(kind, view, &fits, &reading);
    return reading;
}

void reading_clear(Reading *reading)
{
    g_clear_error(&reading->reason);
    remarks_clear(&reading->remarks);
}
