/* Filling in a parsed template. */
#pragma once

#include "daemon/base/formatter.h"
#include "daemon/view/syntax.h"

/* Gives the partial or parent at `path`, or NULL. What it gives must outlive the template. */
typedef const Node *(*FindTemplate)(const char *path);

/* False if partials went too deep, as when one includes itself; the output then stops there. */
bool render_template(const Node *root, const json_t *data, const Formatter *formatter,
                     FindTemplate find);
