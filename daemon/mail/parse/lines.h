/* A body as lines that each carry a mark.
 *
 * "Marked text" is how a body travels from the child: every line starts with one Mark. Finding what
 * was typed is changing marks, until the lines that are still open are the answer. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { LINES_MAX_BYTES = 128 * 1024, LINES_MAX = 3000 };

/* Ends a line of HTML that is all link. Tidy text never holds this character. */
#define LINES_LINK "\xEF\xBF\xBC"

typedef enum {
    MARK_OPEN = ' ',
    MARK_QUOTED = '>',      /* the mail program marked it as a quote */
    MARK_UNMARKED = '|',    /* in a quote that has a start, but no marks and so no visible end */
    MARK_ATTRIBUTION = '=', /* an attribution or a block of headers, or HTML's sign of one */
    MARK_SIGNATURE = '-',
    MARK_DROPPED = 'x',
    MARK_STRUCK = '~', /* a blank first line, which says that struck text was left out of HTML */
} Mark;

typedef struct {
    Mark mark;
    char *text; /* tidy (text.h); "" for a blank line */
    bool is_link;
} Line;

typedef struct {
    Line *at;
    int count;
} Lines;

/* Appends a line to marked text, unless that is full. `text` is valid UTF-8. */
void lines_append(GString *marked, Mark mark, const char *text, size_t size);

Lines *lines_parse(const char *marked);
void lines_free(Lines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lines, lines_free)

/* The first line from `from` on that is not blank, or `count`. */
int lines_next_filled(const Lines *lines, int from);

/* Whether there is such a line, and it is neither blank nor marked otherwise. */
bool lines_is(const Lines *lines, int index, Mark mark);
bool lines_have(const Lines *lines, Mark mark);

/* Gives the open lines in [from, to) this mark. */
void lines_mark(Lines *lines, int from, int to, Mark mark);
