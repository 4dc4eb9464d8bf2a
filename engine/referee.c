#include "engine/referee.h"

#include <string.h>

#include "engine/bots/bot.h"

enum { DEEPEST_PERFT = 20 };

typedef struct {
    Referee *referee;
    const char *argument;
    GString *out; /* what follows "ok" */
} Request;

static bool read_number(const char *text, int least, int most, int *number, GError **error)
{
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, least, most, &value, NULL))
        return refuse(error, REFUSED_UNREADABLE, "referee.bad_number", "{s:i, s:i}", "least", least,
                      "most", most);
    *number = (int)value;
    return true;
}

static bool read_seat(const Request *request, int *seat, GError **error)
{
    return read_number(request->argument, 1, play_status(request->referee->play).seats, seat,
                       error);
}

static View *view_on_turn(const Play *play)
{
    return play_view(play, play_status(play).on_turn);
}

/* Ends `text` after its first word, and returns the rest. */
static char *split_word(char *text)
{
    char *rest = text + strcspn(text, " \t");
    if (*rest)
        *rest++ = '\0';
    return g_strchug(rest);
}

static bool run_new(const Request *request, GError **error)
{
    Referee *referee = request->referee;
    g_autofree char *name = g_strdup(request->argument);
    const char *given = split_word(name);
    const GameKind *kind = game_kind_find(name, error);
    json_auto_t *options = kind ? options_parse_for_programs(given, error) : NULL;
    g_autofree char *seed = referee->new_seed();
    g_auto(Setup) setup = {0};
    if (!options || !setup_check(&setup, kind, options, kind->min_seats, seed, error))
        return false;
    Play *play = play_new(&setup, error);
    if (!play)
        return false;
    referee_clear(referee);
    referee->play = play;
    referee->bot_seed = g_str_hash(setup.seed);
    return true;
}

static bool run_play(const Request *request, GError **error)
{
    return play_move(request->referee->play, request->argument, error);
}

static bool run_leave(const Request *request, GError **error)
{
    Event event = {EVENT_LEAVE};
    return read_seat(request, &event.seat, error) &&
           play_apply(request->referee->play, &event, error);
}

static bool run_agree(const Request *request, GError **error)
{
    Play *play = request->referee->play;
    return play_apply(play, &(Event){EVENT_AGREE, play_status(play).on_turn}, error);
}

static bool refuse_listing(GError **error)
{
    return refuse(error, REFUSED_BY_RULES, "referee.no_list", NULL);
}

static bool run_moves(const Request *request, GError **error)
{
    const Play *play = request->referee->play;
    g_autofree View *view = view_on_turn(play);
    g_autoptr(GPtrArray) moves = view_legal_moves(play->kind, view);
    for (guint i = 0; moves && i < moves->len; i++)
        g_string_append(g_string_append(request->out, i ? "; " : ""), moves->pdata[i]);
    return moves || refuse_listing(error);
}

typedef struct {
    const Play *play;
    int depth;
    guint64 *sequences;
} Perft;

static bool perft_count(Perft perft);

static bool perft_visit(const Move *move, void *data)
{
    const Perft *perft = data;
    if (perft->depth == 1) {
        ++*perft->sequences;
        return true;
    }
    g_autoptr(Play) next = play_copy(perft->play);
    if (!play_apply(next, &(Event){EVENT_MOVE, play_status(next).on_turn, *move}, NULL))
        g_error("a listed move was refused");
    return perft_count((Perft){next, perft->depth - 1, perft->sequences});
}

static bool perft_count(Perft perft)
{
    g_autofree View *view = view_on_turn(perft.play);
    *perft.sequences += perft.depth == 0;
    const GameKind *kind = perft.play->kind;
    return perft.depth ? kind->each_move(view, perft_visit, &perft) : view_lists_moves(kind, view);
}

static bool run_perft(const Request *request, GError **error)
{
    guint64 sequences = 0;
    Perft perft = {request->referee->play, 0, &sequences};
    if (!read_number(request->argument, 0, DEEPEST_PERFT, &perft.depth, error))
        return false;
    if (!perft_count(perft))
        return refuse_listing(error);
    g_string_append_printf(request->out, "%" G_GUINT64_FORMAT, sequences);
    return true;
}

static bool run_score(const Request *request, GError **error)
{
    Status status = play_status(request->referee->play);
    for (int i = 0; i < status.seats; i++)
        g_string_append_printf(request->out, i ? " %d" : "%d", status.score[i]);
    return true;
}

static bool run_turn(const Request *request, GError **error)
{
    int seat = play_status(request->referee->play).on_turn;
    if (seat)
        g_string_append_printf(request->out, "%d", seat);
    else
        g_string_append(request->out, "over");
    return true;
}

static bool run_position(const Request *request, GError **error)
{
    const Play *play = request->referee->play;
    g_autofree View *view = play_view(play, 0);
    play->kind->write_position(view, request->out);
    return true;
}

static bool run_hand(const Request *request, GError **error)
{
    const Play *play = request->referee->play;
    int seat = 0;
    if (!read_seat(request, &seat, error))
        return false;
    g_autofree View *view = play_view(play, seat);
    return play->kind->write_hand(view, request->out) ||
           refuse(error, REFUSED_BY_RULES, "referee.no_hands", NULL);
}

static bool run_bot(const Request *request, GError **error)
{
    const Play *play = request->referee->play;
    const Bot *bot = bot_find(play->kind, request->argument, error);
    Status status = play_status(play);
    if (!bot)
        return false;
    if (!status.on_turn)
        return refuse(error, REFUSED_TOO_LATE, "referee.over", NULL);
    g_autofree View *view = view_on_turn(play);
    if (!view_lists_moves(play->kind, view))
        return refuse_listing(error);
    Rng rng = {(uint64_t)request->referee->bot_seed << 32 | (uint64_t)status.turn};
    Move move = bot->choose(view, &rng, 0);
    play->kind->write_move(&move, MOVE_CANONICAL, request->out);
    return true;
}

typedef struct {
    const char *name;
    bool (*run)(const Request *request, GError **error);
    const char *refused; /* how the answer starts when it fails */
    bool takes_argument;
} RefereeCommand;

static const RefereeCommand COMMANDS[] = {
    {"new", run_new, "error", true},       {"play", run_play, "illegal", true},
    {"leave", run_leave, "illegal", true}, {"agree", run_agree, "illegal"},
    {"moves", run_moves, "error"},         {"perft", run_perft, "error", true},
    {"score", run_score, "error"},         {"turn", run_turn, "error"},
    {"position", run_position, "error"},   {"hand", run_hand, "error", true},
    {"bot", run_bot, "error", true},
};

static const RefereeCommand *find_command(const Referee *referee, const char *name, GError **error)
{
    json_auto_t *names = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        json_array_append_new(names, json_string(COMMANDS[i].name));
        if (!g_str_equal(COMMANDS[i].name, name))
            continue;
        if (referee->play || COMMANDS[i].run == run_new)
            return &COMMANDS[i];
        refuse(error, REFUSED_NOT_FOUND, "referee.no_game", NULL);
        return NULL;
    }
    refuse(error, REFUSED_UNREADABLE, "referee.unknown_command", "{s:O}", "choices", names);
    return NULL;
}

static bool run(const RefereeCommand *command, const Request *request, GError **error)
{
    if (*request->argument && !command->takes_argument)
        return refuse(error, REFUSED_UNREADABLE, "referee.no_argument", "{s:s}", "name",
                      command->name);
    return command->run(request, error);
}

char *referee_answer(Referee *referee, const char *line)
{
    g_autofree char *name = g_utf8_make_valid(line, -1);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    Request request = {referee, split_word(g_strstrip(name)), out};
    const RefereeCommand *command = find_command(referee, name, &error);
    if (command && run(command, &request, &error))
        return g_strconcat(out->len ? "ok " : "ok", out->str, NULL);
    g_autofree char *reason = referee->explain(error);
    return g_strconcat(command ? command->refused : "error", " ", g_strdelimit(reason, "\r\n", ' '),
                       NULL);
}

void referee_clear(Referee *referee)
{
    g_clear_pointer(&referee->play, play_free);
}
