#include <stdio.h>
#include <string.h>

#include "daemon/cli/folder.h"
#include "daemon/club/member.h"
#include "daemon/store/read_tx.h"
#include "daemon/transfer/member_import.h"
#include "daemon/transfer/member_list.h"
#include "db/member.h"

static int add(const Command *command, char **given)
{
    gboolean organiser = false, welcome = false;
    g_autofree char *language = NULL;
    const GOptionEntry options[] = {
        {"organiser", 0, 0, G_OPTION_ARG_NONE, &organiser, "Let them run the club", NULL},
        {"language", 0, 0, G_OPTION_ARG_FILENAME, &language, "the language's code; else the club's",
         "CODE"},
        {"welcome", 0, 0, G_OPTION_ARG_NONE, &welcome, "Mail them a link that signs in", NULL},
        {NULL},
    };
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, options, 2, 2, &words);
    if (!club)
        return EXIT_REFUSED;
    Member member = {
        .name = words[0], .email = words[1], .language = language, .organiser = organiser};
    g_autoptr(GError) error = NULL;
    WriteTx tx = write_begin(club, 0);
    Id id = (welcome ? club_member_invite : club_member_add)(&tx, &member, &error);
    if (!write_end(&tx, id != 0, &error))
        return command_failed(error);
    printf("added %s\n", member.name);
    return 0;
}

static json_t *read_list(const char *path, GError **error)
{
    char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &text, &size, error))
        return NULL;
    g_autoptr(GBytes) file = g_bytes_new_take(text, size);
    return member_list_read(file, error);
}

/* On standard error, since programs read the lines on standard output. */
static void warn(const json_t *done)
{
    EACH_ITEM(header, json_object_get(done, "unread"))
        fprintf(stderr, "note: the column '%s' is not read\n", json_string_value(header));
    EACH_ITEM(row, json_object_get(done, "erased"))
        fprintf(
            stderr,
            "note: %s is skipped, since a member of that name was erased; 'member add' adds them\n",
            field_text(row, "name"));
    EACH_ITEM(row, json_object_get(done, "added"))
        EACH_ITEM(other, json_object_get(row, "resembles"))
            fprintf(stderr, "note: %s resembles %s\n", field_text(row, "name"),
                    json_string_value(other));
}

static int import_rows(Club *club, const json_t *rows, bool welcome, bool dry)
{
    g_autoptr(GError) error = NULL;
    WriteTx tx = write_begin(club, 0);
    json_auto_t *done = club_members_import(&tx, rows, welcome, &error);
    if (!write_end(&tx, done && !dry, &error) && error)
        return command_failed(error);
    EACH_ITEM(row, json_object_get(done, "added"))
        printf(*field_text(row, "email") ? "%s %s <%s>\n" : "%s %s, without an address%s\n",
               dry ? "would add" : "added", field_text(row, "name"), field_text(row, "email"));
    warn(done);
    printf("%zu new, %zu known already\n", json_array_size(json_object_get(done, "added")),
           json_array_size(json_object_get(done, "known")));
    return 0;
}

static int import(const Command *command, char **given)
{
    gboolean welcome = false, dry = false;
    const GOptionEntry options[] = {
        {"welcome", 0, 0, G_OPTION_ARG_NONE, &welcome, "Mail the new ones a link that signs in"},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry, "Only show what would happen"},
        {NULL},
    };
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, options, 1, 1, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    json_auto_t *rows = read_list(words[0], &error);
    return rows ? import_rows(club, rows, welcome, dry) : command_failed(error);
}

static int export(const Command *command, char **given)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 0, 0, &words);
    if (!club)
        return EXIT_REFUSED;
    g_autoptr(GError) error = NULL;
    ReadTx tx = read_begin(club, 0);
    json_auto_t *members = db_roster(tx.db);
    if (!read_end(&tx, &error))
        return command_failed(error);
    g_autoptr(GString) sheet = g_string_new(NULL);
    member_list_write(sheet, members);
    if (fputs(sheet->str, stdout) != EOF && fflush(stdout) == 0)
        return 0;
    perror("turnpost: cannot write the list");
    return EXIT_REFUSED;
}

static const Command PARTS[] = {
    {"member add", "--data DIR NAME EMAIL [--organiser] [--language CODE] [--welcome]",
     "Add a member.", add},
    {"member import", "--data DIR FILE [--welcome] [--dry-run]",
     "Add the members in a spreadsheet's CSV, all or none.", import},
    {"member export", "--data DIR", "Print the members as CSV.", export},
};

static int run(const Command *command, char **given)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        if (g_strcmp0(given[0], strchr(PARTS[i].name, ' ') + 1) == 0)
            return PARTS[i].run(&PARTS[i], given + 1);
    g_auto(GStrv) words = command_parse(command, given, NULL, 1, G_MAXUINT);
    return command_misused(command, "there is no 'member %s'", words[0]);
}

const Command command_member = {
    "member", "add --data DIR NAME EMAIL | import --data DIR FILE | export --data DIR",
    "Add a member, or read or print a list of them as CSV.", run};
