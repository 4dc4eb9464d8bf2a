#include "daemon/mail/parse/line_class.h"

#include "daemon/mail/in/command.h"
#include "daemon/mail/parse/text.h"

enum { LONGEST_MOVE = 200, WORDS_A_SQUARE = 4 };

typedef struct {
    int squares, digits, words, others;
} Tally;

static bool is_square(const char *word)
{
    size_t letters = 0;
    while (g_ascii_isalpha(word[letters]))
        letters++;
    size_t digits = strspn(word + letters, "0123456789");
    return letters >= 1 && letters <= 2 && digits >= 1 && digits <= 2 && !word[letters + digits];
}

static void count_word(Tally *tally, const char *word)
{
    if (is_square(word) || MATCHES("^[\\w-]+@-?\\d+$", word)) /* or half of a canonical one */
        tally->squares++;
    else if (MATCHES("^-?\\d$", word))
        tally->digits++;
    else if (MATCHES("^[-•]$", word)) /* a bullet, pasted along with a suggestion */
        return;
    else if (MATCHES("^[\\pL-]+$", word))
        tally->words++;
    else if (*word)
        tally->others++;
}

static Tally tally_of(const char *text)
{
    if (strlen(text) > LONGEST_MOVE)
        return (Tally){.others = 1};
    g_autofree char *bare = g_strdup(text);
    for (size_t end = strlen(bare); end && strchr(".!", bare[end - 1]);)
        bare[--end] = '\0';
    Tally tally = {0};
    g_auto(GStrv) words = g_strsplit_set(bare, " ,;*\"", -1);
    for (char **word = words; *word && !tally.others; word++)
        count_word(&tally, *word);
    return tally;
}

static const char *without_game(const char *text)
{
    const char *rest = command_after_game(text, &(gint64){0});
    return rest ? rest : text;
}

bool line_is_chat(const char *text)
{
    return command_chat(without_game(text));
}

static bool is_chat_or_command(const char *text)
{
    return line_is_chat(text) || command_read(text).command || MATCHES("^<<pass>>[.!]?$", text);
}

static bool is_terse(Tally tally)
{
    return !tally.others && tally.digits && tally.words <= 1;
}

bool line_is_instruction(const char *text)
{
    text = without_game(text);
    return is_terse(tally_of(text)) || is_chat_or_command(text);
}

bool line_may_be_instruction(const char *text)
{
    text = without_game(text);
    Tally tally = tally_of(text);
    return is_terse(tally) ||
           (!tally.others && tally.squares && tally.words <= WORDS_A_SQUARE * tally.squares) ||
           is_chat_or_command(text);
}

bool line_is_greeting(const char *text)
{
    return MATCHES("(?-i)^<<our greeting>> [^,]{1,60},", text);
}

bool line_is_rule(const char *text)
{
    return MATCHES("^[-_=*~—–─━][-_=*~—–─━ ]{2,}+$", text);
}

bool line_has_url(const char *text)
{
    return MATCHES("https?://|mailto:|cid:", text);
}
