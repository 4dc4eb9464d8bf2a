/* Files that a command is given. */
#pragma once

#include <glib.h>

/* The whole file, or standard input for "-". One of more than `most` bytes is an error. */
GBytes *file_read(const char *path, gsize most, GError **error);
