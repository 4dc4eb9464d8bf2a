/* Reading settings from INI text. It is ours because GKeyFile names no lines, rejects ";" comments
 * and takes a comment after a value for part of it. */
#pragma once

#include "daemon/store/settings.h"

/* An error starts with "NAME:LINE:". */
bool settings_read(Settings *settings, const char *name, GBytes *file, GError **error);

/* Takes "section.key=value", as given to --set. */
bool settings_override(Settings *settings, const char *assignment, GError **error);
