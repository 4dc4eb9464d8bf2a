/* Finds text that is struck without HTML. */
#pragma once

/* The line without what stands between tildes or has Unicode's combining strokes. */
char *struck_leave_out(const char *line);
