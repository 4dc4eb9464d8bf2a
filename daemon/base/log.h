/* The log: one line an event, on standard error. It never holds a secret or what a member wrote. */
#pragma once

#include <glib.h>

void log_event(const char *format, ...) G_GNUC_PRINTF(1, 2);
