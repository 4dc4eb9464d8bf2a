#include "daemon/mail/in/help.h"

#include "daemon/mail/in/command.h"
#include "engine/typed/lexicon.h"

static const char *const SUBJECTS[] = {"basic", "friendlies",    "contests",
                                       "club",  "table-results", "account"};

static const char *const COMMONEST[] = {"board",     "say",       "games", "play",
                                        "standings", "challenge", "rules", "away"};

/* The index of the first word that is not in [help/filler]. */
static guint after_fillers(const GArray *words)
{
    guint at = 0;
    while (at < words->len && lexicon_has("help/filler", g_array_index(words, TypedWord, at).text))
        at++;
    return at;
}

const char *help_subject_typed(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    guint at = after_fillers(words);
    for (size_t i = 0; at < words->len && i < G_N_ELEMENTS(SUBJECTS); i++) {
        g_autofree char *list = g_strconcat("help/", SUBJECTS[i], NULL);
        if (at + lexicon_match(list, words, at) == words->len)
            return SUBJECTS[i];
    }
    return NULL;
}

bool help_takes(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    return after_fillers(words) == words->len || help_subject_typed(text);
}

static json_t *phrase_for(const char *prefix, const char *name, const char *suffix)
{
    g_autofree char *code = g_strconcat(prefix, ".", name, suffix, NULL);
    return phrase(code, NULL);
}

static json_t *line_for(const char *name)
{
    return json_pack("{s:s, s:o, s:o}", "name", name, "example",
                     phrase_for("command", name, ".example"), "does",
                     phrase_for("command", name, ""));
}

static json_t *subject_shown(const char *name)
{
    json_t *lines = json_array();
    for (const MailSubject *const *subject = MAIL_SUBJECTS; *subject; subject++)
        for (const MailCommand *command = (*subject)->commands; command->name; command++)
            if (!(command->flags & COMMAND_UNLISTED) &&
                g_str_equal(name, command->listed_under ? command->listed_under : (*subject)->name))
                json_array_append_new(lines, line_for(command->name));
    return json_pack("{s:s, s:o, s:o, s:o}", "name", name, "title", phrase_for("help", name, ""),
                     "ask", phrase_for("help", name, ".example"), "commands", lines);
}

json_t *help_contents(const char *subject)
{
    json_t *commonest = json_array(), *subjects = json_array(), *chosen = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(COMMONEST); i++)
        json_array_append_new(commonest, line_for(COMMONEST[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(SUBJECTS); i++) {
        json_array_append_new(subjects, subject_shown(SUBJECTS[i]));
        if (g_strcmp0(subject, SUBJECTS[i]) == 0)
            chosen = json_array_get(subjects, i);
    }
    return json_pack("{s:o, s:o, s:O?}", "commonest", commonest, "subjects", subjects, "chosen",
                     chosen);
}
