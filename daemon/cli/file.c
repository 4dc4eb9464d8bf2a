#include "daemon/cli/file.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdio.h>

GBytes *file_read(const char *path, gsize most, GError **error)
{
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 piece[16384];
    for (size_t size; file && bytes->len <= most && (size = fread(piece, 1, sizeof piece, file));)
        g_byte_array_append(bytes, piece, (guint)size);
    int trouble = !file || ferror(file) ? errno : bytes->len > most ? EFBIG : 0;
    if (file && file != stdin)
        fclose(file);
    if (!trouble)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(trouble), "cannot read %s: %s", path,
                g_strerror(trouble));
    return NULL;
}
