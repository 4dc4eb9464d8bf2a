#include <unistd.h>

#include "daemon/cli/folder.h"
#include "daemon/mail/in/inbox.h"
#include "daemon/store/writer.h"

/* A mail server bounces the mail on any exit code but 0 and 75, so 1 is only for its size. */
static int run(const Command *command, char **given)
{
    gint64 started = g_get_monotonic_time(); /* opening the club may wait for another writer */
    g_auto(GStrv) words = NULL;
    g_autoptr(Club) club = command_open_club(command, given, NULL, 0, 0, &words);
    if (!club)
        return EXIT_TRY_LATER;
    g_autoptr(GError) error = NULL;
    const char *outcome = NULL;
    Arrival arrival = {.at = club_now(club) - (g_get_monotonic_time() - started) / G_USEC_PER_SEC};
    int fd = incoming_spool(STDIN_FILENO, INCOMING_RAW, &error);
    bool taken = fd >= 0 && inbox_take_file(club, fd, &arrival, &outcome, &error);
    if (fd >= 0)
        close(fd);
    if (taken)
        return 0;
    command_failed(error);
    if (g_error_matches(error, REFUSAL, REFUSED_TOO_LARGE))
        return EXIT_REFUSED;
    writer_note_failure(club->writer);
    WriteTx tx = write_begin(club, 0); /* it stores that failure, if the database still works */
    write_end(&tx, true, NULL);
    return EXIT_TRY_LATER;
}

const Command command_deliver = {
    "deliver", "--data DIR",       "Act on one mail from standard input, for a mail server's pipe.",
    run,       .needs_club = true, .skips_check = true};
