/* The embedded files under templates/static/. */
#pragma once

#include <glib.h>

/* Changes whenever one of them does, so that browsers may keep them for good. */
const char *static_files_version(void);

/* NULL if there is no such file. */
GBytes *static_file(const char *name, const char **type);
