/* Writing whole numbers. A page has thousands, and printf takes several times as long. */
#pragma once

#include <glib.h>

void digits_append(GString *out, gint64 number);
