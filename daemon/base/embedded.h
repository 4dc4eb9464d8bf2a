/* The files of templates/, the catalogues and the font, as the build put them in the program. */
#pragma once

#include <glib.h>

/* By its path under templates/, or NULL. The bytes stay where they are until the program ends. */
GBytes *embedded_file(const char *name);

/* The path of every file, as strings that the array owns. */
GPtrArray *embedded_names(void);
