/* Pages and mails from the embedded templates/. docs/developers/templates.md has the syntax. */
#pragma once

#include "daemon/base/words.h"

/* `name` is a path under templates/. Values are escaped unless it ends in ".txt". */
GString *template_render(const char *name, const json_t *data, const Locale *locale);

bool template_exists(const char *name);

/* An embedded file as it is, by its path under templates/, or NULL. */
GBytes *template_file(const char *name);
