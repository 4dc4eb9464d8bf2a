#include "daemon/mail/parse/play_line.h"

#include <string.h>

#include "engine/typed/lexicon.h"

enum { LONGEST_LINE = 300 };

typedef struct {
    GRegex *line, *between_names;
} Patterns;

static const Patterns *patterns(void)
{
    static Patterns made;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        made.line =
            lexicon_regex("^(?:<play/opener>,? )?<play> (?:<play/game of> )?(?:<play/the> )?"
                          "(\\pL+) <play/with> (.+?)(?:,? <play/closer>)?[.!]*$");
        made.between_names = lexicon_regex(",? (?:<play/and>|&) |, ?");
        g_once_init_leave(&ready, 1);
    }
    return &made;
}

/* A title may go on where the name stops, as with "-spel". */
static const GameKind *kind_meant(const char *word)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (g_ascii_strncasecmp(word, (*kind)->name, strlen((*kind)->name)) == 0)
            return *kind;
    return NULL;
}

bool play_line_read(const char *line, PlayLine *play)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(line) > LONGEST_LINE || !g_utf8_validate(line, -1, NULL) ||
        !g_regex_match(patterns()->line, line, 0, &match))
        return false;
    play->game = g_match_info_fetch(match, 1);
    play->kind = kind_meant(play->game);
    play->guests = g_match_info_fetch(match, 2);
    return true;
}

void play_line_clear(PlayLine *play)
{
    g_free(play->game);
    g_free(play->guests);
}

bool play_line_is_order(const char *line)
{
    g_auto(PlayLine) play = {0};
    return play_line_read(line, &play) && play.kind;
}

GStrv play_line_names(const PlayLine *play)
{
    return g_regex_split(patterns()->between_names, play->guests, 0);
}
