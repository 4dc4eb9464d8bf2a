/* How far a long command is, on standard error if that is a terminal. */
#pragma once

#include <glib.h>

/* Redraws the line at most ten times a second, and wipes it when `done` reaches `total`. For one
 * thread at a time. */
void progress_show(const char *doing, gint64 done, gint64 total);

/* The same, with a word for what is counted. */
void progress_show_in(const char *unit, const char *doing, gint64 done, gint64 total);
