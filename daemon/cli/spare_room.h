/* A file that only holds room. Even to be read, a database that was closed needs 32 KB for its
 * log's index, and without that a daemon could not start on a full disk. */
#pragma once

#include <stdbool.h>

/* Takes as much of it as the disk has. */
void spare_room_keep(const char *folder);

/* False if there was none. */
bool spare_room_release(const char *folder);
