#include "daemon/cli/spare_room.h"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

#define SPARE_FILE "spare-room"

/* Each start on a full disk uses up a piece. */
enum { PIECE = 32 * 1024, ROOM = 16 * PIECE };

void spare_room_keep(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SPARE_FILE, NULL);
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return;
    for (off_t kept = 0; kept < ROOM && posix_fallocate(file, kept, PIECE) == 0;)
        kept += PIECE;
    close(file);
}

bool spare_room_release(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SPARE_FILE, NULL);
    return unlink(path) == 0;
}
