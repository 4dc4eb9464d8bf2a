#include "daemon/mail/in/invite.h"

#include "daemon/club/bot.h"
#include "daemon/club/inbox.h"
#include "daemon/club/invitation.h"
#include "daemon/mail/in/choose.h"
#include "daemon/mail/in/question.h"
#include "daemon/mail/in/typed_terms.h"
#include "engine/typed/lexicon.h"

typedef struct {
    char *game;           /* the word that was typed */
    const GameKind *kind; /* NULL if that is no game */
    char *guests;
} PlayLine;

static void play_line_clear(PlayLine *play)
{
    g_free(play->game);
    g_free(play->guests);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayLine, play_line_clear)

enum { LONGEST_LINE = 300 };

typedef struct {
    GRegex *line, *between_names;
} Patterns;

static const Patterns *patterns(void)
{
    static Patterns made;
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        made.line = lexicon_regex(
            "^(?:<play/opener>,? )?<command/play> (?:<play/game of> )?(?:<play/the> )?"
            "(\\pL+) <play/with> (.+?)(?:,? <play/closer>)?[.!]*$");
        made.between_names = lexicon_regex(",? (?:<play/and>|&) |, ?");
        g_once_init_leave(&ready, 1);
    }
    return &made;
}

/* The word may be longer than the game's name, since a title may have a suffix. */
static const GameKind *kind_meant(const char *word)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (g_ascii_strncasecmp(word, (*kind)->name, strlen((*kind)->name)) == 0)
            return *kind;
    return NULL;
}

static bool play_line_read(const char *line, PlayLine *play)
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

bool invite_is_line(const char *line)
{
    g_auto(PlayLine) play = {0};
    return play_line_read(line, &play) && play.kind;
}

/* The line has lost its full stop, which may have been part of the name, as in "Jan B.". */
static Id guest_named(WriteTx *tx, const char *kind, const char *name, GError **error)
{
    g_autofree char *dotted = g_strconcat(name, ".", NULL);
    bool has_dot = !club_has_member_named(tx, name) && club_has_member_named(tx, dotted);
    return club_player_named(tx, kind, has_dot ? dotted : name, error);
}

static bool seat_guests(WriteTx *tx, const PlayLine *line, GamePlan *plan, GError **error)
{
    /* "Ann and Bob" may be the name of one member. */
    if ((plan->members[1] = guest_named(tx, plan->kind, line->guests, NULL))) {
        plan->seats = 2;
        return true;
    }
    g_auto(GStrv) names = g_regex_split(patterns()->between_names, line->guests, 0);
    plan->seats = 1 + (int)g_strv_length(names); /* too many are refused with the game's limits */
    for (int i = 1; i < MIN(plan->seats, MAX_SEATS); i++)
        if (!(plan->members[i] = guest_named(tx, plan->kind, names[i - 1], error)))
            return false;
    return true;
}

static Id invite(WriteTx *tx, const PlayLine *line, GError **error)
{
    const GameKind *kind = line->kind ? line->kind : game_kind_find(line->game, error);
    if (!kind)
        return 0;
    GamePlan plan = {kind->name, .members = {tx->member}};
    return seat_guests(tx, line, &plan, error) ? club_invite(tx, &plan, true, error) : 0;
}

static json_t *confirmation(WriteTx *tx, Id id, const GameKind *kind)
{
    g_autoptr(Invitation) invitation = club_own_invitation(tx, id);
    json_t *names = json_array();
    for (int i = 0; invitation && i < invitation->seats; i++)
        if (invitation->guest[i].member != tx->member)
            json_array_append_new(names, json_string(invitation->guest[i].name));
    json_int_t game = invitation ? invitation->game : 0;
    return phrase(game ? "post.play_started" : "post.play_invited", "{s:o, s:o, s:I}", "title",
                  game_kind_title(kind), "names", names, "id", game);
}

/* A note and no refusal, for a move beside the line may well have been played. Takes `reason`. */
static const char *answer_not_invited(const Reply *reply, json_t *reason)
{
    answer_note(reply, phrase("post.play_refused", "{s:o?}", "reason", reason));
    return "refused";
}

/* Whether the guests come with terms, or are not named in full. The command "invite" reads those.
 */
static bool needs_a_question(const Reply *reply, const PlayLine *line)
{
    g_auto(TypedTerms) terms = typed_terms_read(line->guests);
    json_auto_t *people = club_people(reply->tx);
    for (guint i = 0; i < terms.names->len; i++) {
        json_auto_t *fitting = choose_fitting(terms.names->pdata[i], people);
        if (json_array_size(fitting) && !club_has_member_named(reply->tx, terms.names->pdata[i]))
            return true;
    }
    return terms.any_bot || terms.clock || terms.games > 1 || json_object_size(terms.options);
}

static const char *run_line(const Reply *reply, const PlayLine *line, const char *text)
{
    g_autoptr(GError) refusal = NULL;
    write_part_begin(reply->tx);
    Id id = invite(reply->tx, line, &refusal);
    bool done =
        write_part_end(reply->tx, write_within_share(reply->tx, id ? &refusal : NULL) && id);
    if (!id && line->kind && needs_a_question(reply, line))
        return question_run_call(reply,
                                 &(CommandCall){command_named("invite"), 0, text, strlen(text)});
    if (!done)
        return answer_not_invited(reply, refusal ? json_incref(refusal_phrase(refusal)) : NULL);
    answer_note(reply, confirmation(reply->tx, id, line->kind));
    return "invited";
}

const char *invite_from_reply(const Reply *reply)
{
    g_auto(GStrv) lines = g_strsplit(reply->parsed->typed->str, "\n", -1);
    const char *wanted = NULL;
    for (char **each = lines; *each; each++) {
        g_auto(PlayLine) line = {0};
        if (!play_line_read(*each, &line) || (!line.kind && reply->outcome))
            continue;
        if (wanted && !g_str_equal(wanted, *each))
            return answer_not_invited(reply, phrase("post.play_once", NULL));
        wanted = *each;
    }
    g_auto(PlayLine) line = {0};
    return wanted && play_line_read(wanted, &line) ? run_line(reply, &line, wanted) : NULL;
}
