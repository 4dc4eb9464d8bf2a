#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "daemon/base/progress.h"
#include "daemon/base/words.h"
#include "daemon/cli/command.h"
#include "engine/bots/selfplay.h"

/* Repeated games are looked for among this many. */
enum { SERIES_COMPARED = 1000000 };

typedef struct {
    Tally tally;
    gint64 repeats; /* games with the very moves of an earlier one */
    double seconds;
} Series;

enum { PROGRESS_EVERY = 200 * G_TIME_SPAN_MILLISECOND };

typedef struct {
    const Selfplay *selfplay;
    gint64 games, began;
    uint64_t *fingerprints;
    _Atomic gint64 taken, played;
    GAsyncQueue *tallies; /* each job hands in its own when no game is left */
} Work;

static void *play_games(void *data)
{
    Work *work = data;
    Tally tally = {0};
    for (gint64 number; (number = work->taken++) < work->games; work->played++) {
        uint64_t fingerprint = selfplay_game(work->selfplay, number, &tally, NULL);
        if (number < SERIES_COMPARED)
            work->fingerprints[number] = fingerprint;
    }
    g_async_queue_push(work->tallies, g_memdup2(&tally, sizeof tally));
    return NULL;
}

static void show_progress(const Work *work)
{
    progress_show_in("games", "Playing", work->played, work->games);
}

static Tally collect(const Work *work, guint jobs)
{
    Tally sum = {0};
    while (jobs) {
        g_autofree Tally *part = g_async_queue_timeout_pop(work->tallies, PROGRESS_EVERY);
        if (part) {
            tally_add(&sum, part);
            jobs--;
        }
        show_progress(work);
    }
    return sum;
}

static gint64 count_repeats(uint64_t *fingerprints, gint64 count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (gint64 i = 0; i < count; i++)
        g_hash_table_add(seen, &fingerprints[i]);
    return count - g_hash_table_size(seen);
}

static void join(void *thread)
{
    g_thread_join(thread);
}

/* Plays games 0 to `games` - 1, shared out over `jobs` threads. */
static Series series_play(const Selfplay *selfplay, gint64 games, int jobs)
{
    gint64 compared = MIN(games, SERIES_COMPARED);
    g_autofree uint64_t *fingerprints = g_new(uint64_t, compared);
    g_autoptr(GAsyncQueue) tallies = g_async_queue_new();
    Work work = {selfplay, games, g_get_monotonic_time(), fingerprints, .tallies = tallies};
    g_autoptr(GPtrArray) threads = g_ptr_array_new_with_free_func(join);
    show_progress(&work);
    while (threads->len < MIN(jobs, games))
        g_ptr_array_add(threads, g_thread_new("selfplay", play_games, &work));
    Tally tally = collect(&work, threads->len);
    double seconds = (double)(g_get_monotonic_time() - work.began) / G_TIME_SPAN_SECOND;
    return (Series){tally, count_repeats(fingerprints, compared), seconds};
}

enum { MOST_GAMES = 1000000000, MOST_JOBS = 1024, MOST_POSITIONS = 1000000000 };

/* The flags as they were typed. */
typedef struct {
    char *bots, *games, *seed, *jobs, *budget, *random_moves;
    gboolean review, json;
} Flags;

static void flags_clear(Flags *flags)
{
    char *texts[] = {flags->bots, flags->games,  flags->seed,
                     flags->jobs, flags->budget, flags->random_moves};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static GStrv parse_flags(const Command *command, char **given, Flags *flags)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry options[] = {
        {"bots", 0, 0, text, &flags->bots, "random, greedy, strong or master, by seat", "A,B"},
        {"games", 0, 0, text, &flags->games, "How many games to play", "N"},
        {"seed", 0, 0, text, &flags->seed, "Any whole number; default 0", "S"},
        {"jobs", 0, 0, text, &flags->jobs, "Games played at once; default 1", "J"},
        {"budget", 0, 0, text, &flags->budget, "Positions that a bot looks at for a move", "N"},
        {"random-moves", 0, 0, text, &flags->random_moves, "Open with moves by lot", "N"},
        {"review", 0, 0, G_OPTION_ARG_NONE, &flags->review, "Count the moves that a review marks",
         NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &flags->json, "Print the result as JSON", NULL},
        {NULL},
    };
    return command_parse(command, given, options, 1, G_MAXUINT);
}

/* Leaves `number` alone if the flag was not given. */
static bool read_number(const char *flag, const char *text, int least, int most, int *number,
                        GError **error)
{
    gint64 value = *number;
    if (text && !g_ascii_string_to_signed(text, 10, least, most, &value, NULL))
        return refuse(error, REFUSED_UNREADABLE, "selfplay.bad_number", "{s:s, s:i, s:i}", "flag",
                      flag, "least", least, "most", most);
    *number = (int)value;
    return true;
}

/* A game's seed from a whole number of any size, however it is written. */
static char *read_seed(const char *text, GError **error)
{
    const char *digits = text + (*text == '-' || *text == '+');
    if (!*digits || digits[strspn(digits, "0123456789")]) {
        refuse(error, REFUSED_UNREADABLE, "selfplay.bad_seed", NULL);
        return NULL;
    }
    digits += strspn(digits, "0");
    g_autofree char *plain = g_strconcat(*text == '-' && *digits ? "-" : "", digits, NULL);
    return seed_hash(plain);
}

static bool set_up(Selfplay *selfplay, char **words, const Flags *flags, GError **error)
{
    g_autofree char *name = g_utf8_make_valid(words[0], -1);
    g_autofree char *given = g_strjoinv(" ", words + 1);
    g_auto(GStrv) bots = g_strsplit(flags->bots, ",", -1);
    const GameKind *kind = game_kind_find(name, error);
    json_auto_t *options = kind ? options_parse_for_programs(given, error) : NULL;
    g_autofree char *seed = options ? read_seed(flags->seed ? flags->seed : "0", error) : NULL;
    g_auto(Setup) setup = {0};
    int budget = 0;
    if (!seed || !setup_check(&setup, kind, options, (int)g_strv_length(bots), seed, error) ||
        !selfplay_init(selfplay, &setup, bots, error) ||
        !read_number("--budget", flags->budget, 1, MOST_POSITIONS, &budget, error))
        return false;
    selfplay->budget = budget;
    selfplay->review = flags->review;
    return read_number("--random-moves", flags->random_moves, 0, MOST_GAMES,
                       &selfplay->random_moves, error);
}

static double a_game(const Series *series, gint64 sum)
{
    return (double)sum / (double)series->tally.games;
}

static json_t *by_bot(const Selfplay *selfplay, const gint64 *counts)
{
    json_t *list = json_array();
    for (int i = 0; i < selfplay->seats; i++)
        json_array_append_new(list, json_integer(counts[i]));
    return list;
}

static json_t *by_ending(const Tally *tally)
{
    json_t *counts = json_object();
    for (int i = 0; i < MOST_ENDINGS && tally->endings[i].name; i++)
        json_object_set_new(counts, tally->endings[i].name, json_integer(tally->endings[i].games));
    return counts;
}

static void print_json(const Selfplay *selfplay, const Series *series)
{
    const Tally *tally = &series->tally;
    json_t *bots = json_array(), *scores = json_array();
    for (int i = 0; i < selfplay->seats; i++) {
        json_array_append_new(bots, json_string(selfplay->bots[i]->name));
        json_array_append_new(scores, json_real(a_game(series, tally->points[i])));
    }
    json_auto_t *result =
        json_pack("{s:I, s:o, s:o, s:I, s:o, s:I, s:f, s:f, s:I, s:f}", "games",
                  (json_int_t)tally->games, "bots", bots, "wins", by_bot(selfplay, tally->wins),
                  "draws", (json_int_t)tally->draws, "mean_scores", scores, "first_mover_wins",
                  (json_int_t)tally->first_mover_wins, "mean_moves", a_game(series, tally->moves),
                  "mean_squared_moves", a_game(series, tally->squared_moves), "repeats",
                  (json_int_t)series->repeats, "seconds", series->seconds);
    if (tally->endings[0].name)
        json_object_set_new(result, "endings", by_ending(tally));
    if (selfplay->review) {
        json_object_set_new(result, "reviewed", by_bot(selfplay, tally->reviewed));
        json_object_set_new(result, "marked", by_bot(selfplay, tally->marked));
    }
    json_dumpf(result, stdout, JSON_REAL_PRECISION(10));
    putchar('\n');
}

static void print_table(const Selfplay *selfplay, const Series *series)
{
    const Tally *tally = &series->tally;
    printf("%-8s %10s %7s %11s\n", "bot", "wins", "share", "mean score");
    for (int i = 0; i < selfplay->seats; i++)
        printf("%-8s %10" G_GINT64_FORMAT " %6.1f%% %11.1f\n", selfplay->bots[i]->name,
               tally->wins[i], 100 * a_game(series, tally->wins[i]),
               a_game(series, tally->points[i]));
    printf("%-8s %10" G_GINT64_FORMAT " %6.1f%%\n\n", "draws", tally->draws,
           100 * a_game(series, tally->draws));
    printf("games: %" G_GINT64_FORMAT " in %.2f s\n", tally->games, series->seconds);
    printf("moves a game: %.1f\n", a_game(series, tally->moves));
    printf("won by the first to move: %.1f%%\n", 100 * a_game(series, tally->first_mover_wins));
    for (int i = 0; selfplay->review && i < selfplay->seats; i++)
        printf("a review marks %" G_GINT64_FORMAT " of %s's %" G_GINT64_FORMAT " moves\n",
               tally->marked[i], selfplay->bots[i]->name, tally->reviewed[i]);
    for (int i = 0; i < MOST_ENDINGS && tally->endings[i].name; i++)
        printf("ended by %s: %.1f%%\n", tally->endings[i].name,
               100 * a_game(series, tally->endings[i].games));
    if (series->repeats)
        printf("repeats of an earlier game: %" G_GINT64_FORMAT " (see --random-moves)\n",
               series->repeats);
}

static int run(const Command *command, char **given)
{
    g_auto(Flags) flags = {0};
    g_auto(GStrv) words = parse_flags(command, given, &flags);
    if (!flags.bots || !flags.games)
        return command_misused(command, "%s is missing", flags.bots ? "--games" : "--bots");
    g_auto(Selfplay) selfplay = {0};
    g_autoptr(GError) error = NULL;
    int games = 0, jobs = 1;
    if (!read_number("--games", flags.games, 1, MOST_GAMES, &games, &error) ||
        !read_number("--jobs", flags.jobs, 1, MOST_JOBS, &jobs, &error) ||
        !set_up(&selfplay, words, &flags, &error)) {
        g_autofree char *reason = words_for_error(&(Locale){LANGUAGE_EN}, error);
        return command_misused(command, "%s", reason);
    }
    Series series = series_play(&selfplay, games, jobs);
    (flags.json ? print_json : print_table)(&selfplay, &series);
    return fflush(stdout) == EOF ? EXIT_REFUSED : 0;
}

const Command command_selfplay = {
    "selfplay", "GAME [KEY=VALUE]... --bots A,B --games N [--seed S] [--jobs J] [--json]",
    "Let bots play each other, and count who wins.", run};
