#include <stdio.h>

#include "daemon/base/words.h"
#include "daemon/cli/command.h"
#include "daemon/transfer/record_file.h"

static bool verify(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = file_read(path, RECORD_MOST_BYTES, &error);
    g_autoptr(Record) record = file ? record_file_read(file, &error) : NULL;
    if (!record) {
        g_autofree char *reason = words_for_error(&(Locale){LANGUAGE_EN}, error);
        fprintf(stderr, "turnpost: %s%s%s\n", file ? path : "", file ? ": " : "", reason);
        return false;
    }
    printf("%s: ok. The seed fits its hash, and the %u events give these draws and scores.%s\n",
           path, record->events->len, record->awarded ? " An organiser awarded the result." : "");
    return true;
}

static int run(const Command *command, char **given)
{
    g_auto(GStrv) paths = command_parse(command, given, NULL, 1, G_MAXUINT);
    bool all = true;
    for (char **path = paths; *path; path++)
        all &= verify(*path);
    return all ? 0 : EXIT_REFUSED;
}

const Command command_verify = {
    "verify", "FILE...", "Replay game records: moves, draws, scores and the seed's hash.", run};
