#include <stdio.h>
#include <string.h>

#include "daemon/base/words.h"
#include "daemon/cli/command.h"
#include "daemon/cli/folder.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/importer.h"

static int in_natural_order(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* A folder stands for the records and lists in it, and in its folder "records". */
static void add_paths(GPtrArray *paths, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        g_ptr_array_add(paths, g_strdup(path));
        return;
    }
    g_autoptr(GPtrArray) inside = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".json") || g_str_has_suffix(name, ".csv") ||
            g_str_equal(name, "records"))
            g_ptr_array_add(inside, g_build_filename(path, name, NULL));
    g_ptr_array_sort(inside, in_natural_order);
    for (guint i = 0; i < inside->len; i++)
        add_paths(paths, inside->pdata[i]);
}

typedef struct {
    GPtrArray *paths;
    guint piped_index;
    GBytes *piped; /* a pipe can't be read twice */
} Sources;

static GBytes *read_path(guint index, void *data, const char **name, GError **error)
{
    Sources *sources = data;
    *name = sources->paths->pdata[index];
    if (sources->piped && sources->piped_index == index)
        return g_bytes_ref(sources->piped);
    GBytes *file = file_read(*name, LARGEST_SHEET, error);
    if (file && !sources->piped && !g_file_test(*name, G_FILE_TEST_IS_REGULAR)) {
        sources->piped = g_bytes_ref(file);
        sources->piped_index = index;
    }
    return file;
}

static int say(json_t *phrases)
{
    json_auto_t *owned = phrases;
    EACH_ITEM(line, owned) {
        g_autofree char *sentence = words_say(&(Locale){LANGUAGE_EN}, line);
        puts(sentence);
    }
    return 0;
}

static int import(Club *club, GStrv words, const char *kind, DateOrder dates, bool dry_run)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (char **word = words; *word; word++)
        add_paths(paths, *word);
    Sources sources = {paths};
    g_autoptr(GError) error = NULL;
    ReadTx tx = read_begin(club, 0);
    g_auto(Import) job =
        import_new(&tx, (ImportFiles){paths->len, read_path, &sources}, kind, dates);
    bool done = read_end(&tx, &error) && import_run(&job, club, dry_run, &error);
    g_bytes_unref(sources.piped);
    return done ? say(import_report(&job, dry_run)) : command_failed(error);
}

static int undo(const Command *command, Club *club, GStrv words)
{
    gint64 number = 0;
    if (words[1] || !g_ascii_string_to_signed(words[0], 10, 1, G_MAXINT64, &number, NULL))
        return command_misused(command, "--undo takes the number of one import in place of files");
    g_autoptr(GError) error = NULL;
    WriteTx tx = write_begin(club, 0);
    int removed = club_import_undo(&tx, number, &error);
    if (!write_end(&tx, removed > 0, &error))
        return command_failed(error);
    return say(json_pack("[o]", phrase("import.undone", "{s:i}", "count", removed)));
}

static int run(const Command *command, char **given)
{
    g_autofree char *dates = NULL, *kind = NULL;
    gboolean dry_run = false, undoing = false;
    const GOptionEntry options[] = {
        {"dates", 0, 0, G_OPTION_ARG_FILENAME, &dates,
         "Whether 01/02/2024 has the day or the month first", "dmy|mdy"},
        {"game", 0, 0, G_OPTION_ARG_FILENAME, &kind, "The game, for a list that names none",
         "NAME"},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Only show what would happen", NULL},
        {"undo", 0, 0, G_OPTION_ARG_NONE, &undoing,
         "Undo the import whose number is given in place of files", NULL},
        {NULL},
    };
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, options, 1, G_MAXUINT, &words);
    DateOrder order = DATES_UNKNOWN;
    if (!date_order_find(dates, &order))
        return command_misused(command, "--dates is dmy or mdy");
    if (undoing && dry_run)
        return command_misused(command, "--undo has no --dry-run; the desk shows what would go");
    if (club && undoing)
        return undo(command, club, words);
    g_autofree char *valid = kind ? g_utf8_make_valid(kind, -1) : NULL;
    return club ? import(club, words, valid, order, dry_run) : EXIT_REFUSED;
}

const Command command_import = {
    "import", "--data DIR [--dates dmy|mdy] [--game NAME] [--dry-run] [--undo] FILE...",
    "Add game records, folders of them, or past results as CSV.", run};
