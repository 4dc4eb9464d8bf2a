#include "daemon/mail/in/choose.h"

#include "daemon/club/inbox.h"
#include "engine/typed.h"
#include "engine/typed/line.h"

enum { MOST_OPTIONS = 20, SHORTEST_START = 3 };

typedef enum { FIT_NONE, FIT_NEAR, FIT_WORDS, FIT_FIRST_WORDS, FIT_ALL_WORDS, FIT_EXACT } Fit;

/* "Brm" and "Anna" are near to "Bram" and "Anne", and "Liesb" is to "Liesbeth". */
static bool is_near(const char *typed, const char *word)
{
    size_t typed_length = strlen(typed), length = strlen(word), start = 0, end = 0;
    if (MIN(typed_length, length) < SHORTEST_START || strpbrk(typed, "0123456789"))
        return false;
    while (typed[start] && typed[start] == word[start])
        start++;
    while (start + end < MIN(typed_length, length) &&
           typed[typed_length - end - 1] == word[length - end - 1])
        end++;
    bool one_letter_off = start && MAX(typed_length, length) - start - end <= 1;
    bool exchanged = typed_length == length && length - start - end == 2 &&
                     typed[start] == word[start + 1] && typed[start + 1] == word[start];
    return !typed[start] || one_letter_off || exchanged || typed_is_slip_for(typed, word);
}

/* After the first word, an initial is enough: "Jan B". */
static Fit fit_of_word(const char *typed, bool first, char **words)
{
    Fit fit = FIT_NONE;
    for (char **word = words; *word; word++) {
        if (g_str_equal(typed, *word))
            return FIT_WORDS;
        if (is_near(typed, *word) || (!first && word != words && g_str_has_prefix(*word, typed)))
            fit = FIT_NEAR;
    }
    return fit;
}

static Fit fit_of(const char *typed, const char *name)
{
    g_auto(GStrv) wanted = typed_words(typed);
    g_auto(GStrv) words = typed_words(name);
    if (g_ascii_strcasecmp(typed, name) == 0)
        return FIT_EXACT;
    if (!*wanted || !*words)
        return *typed ? FIT_NONE : FIT_WORDS;
    if (g_strv_equal((const char *const *)wanted, (const char *const *)words))
        return FIT_ALL_WORDS;
    bool same_start = g_str_equal(*wanted, *words);
    Fit fit = FIT_WORDS;
    for (char **word = wanted; *word; word++)
        fit = MIN(fit, fit_of_word(*word, word == wanted, words));
    return fit == FIT_WORDS && same_start ? FIT_FIRST_WORDS : fit;
}

json_t *choose_fitting(const char *typed, const json_t *options)
{
    json_t *fitting = json_array();
    Fit best = FIT_NEAR;
    EACH_ITEM(option, options) {
        Fit fit = fit_of(typed, field_text(option, "name"));
        if (fit > best)
            json_array_clear(fitting);
        if (fit >= best)
            json_array_append(fitting, option);
        best = MAX(best, fit);
    }
    return fitting;
}

json_t *choose_numbered(const json_t *rows)
{
    json_t *options = json_array();
    EACH_ITEM(row, rows)
        json_array_append_new(options, json_pack("{s:i, s:O, s:O}", "number", (int)row_index + 1,
                                                 "id", json_object_get(row, "id"), "name",
                                                 json_object_get(row, "name")));
    return options;
}

static void ask_which(const CommandCall *call, const char *typed, const json_t *fitting,
                      GError **error)
{
    json_t *options = choose_numbered(fitting);
    refuse(error, REFUSED_UNREADABLE, "choose.which", "{s:{s:s, s:I, s:s?, s:O?, s:s, s:o}}",
           "choice", "command", call->command->name, "number", (json_int_t)call->number, "text",
           call->text, "chosen", call->chosen, "typed", typed, "options", options);
}

Id choose_one(const CommandCall *call, const char *typed, const json_t *options, const char *none,
              GError **error)
{
    json_auto_t *fitting = choose_fitting(typed, options);
    size_t count = json_array_size(fitting);
    if (count == 1)
        return field_int(json_array_get(fitting, 0), "id");
    /* An earlier choice has the name too, since one call may choose among ladders and members. */
    EACH_ITEM(choice, call->chosen)
        EACH_ITEM(row, fitting)
            if (g_str_equal(field_text(choice, "typed"), typed) &&
                field_int(choice, "id") == field_int(row, "id") &&
                g_str_equal(field_text(choice, "name"), field_text(row, "name")))
                return field_int(row, "id");
    if (!count || count > MOST_OPTIONS)
        refuse(error, REFUSED_NOT_FOUND, count ? "choose.too_many" : none, "{s:s}", "name", typed);
    else
        ask_which(call, typed, fitting, error);
    return 0;
}

Id choose_person(const Reply *reply, const CommandCall *call, const char *typed,
                 const json_t *people, GError **error)
{
    json_auto_t *fitting = choose_fitting(typed, people);
    for (size_t i = 0; json_array_size(fitting) > 1 && i < json_array_size(fitting); i++)
        if (field_int(json_array_get(fitting, i), "id") == reply->tx->member)
            json_array_remove(fitting, i);
    return choose_one(call, typed, fitting, "choose.no_member", error);
}

Id choose_member(const Reply *reply, const CommandCall *call, const char *typed, GError **error)
{
    json_auto_t *members = club_people(reply->tx);
    return choose_person(reply, call, typed, members, error);
}
