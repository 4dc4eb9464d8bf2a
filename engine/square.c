#include "engine/square.h"

#include <glib.h>
#include <string.h>

enum { LETTERS = 26, COLUMNS = LETTERS + LETTERS * LETTERS, ROWS = 100 };
enum { FIRST_COLUMN = 'M' - 'A', FIRST_ROW = 50 };

static int wrapped(int value, int period)
{
    return (value % period + period) % period;
}

static int nearest(int value, int near, int period)
{
    return near + wrapped(value - near + period / 2, period) - period / 2;
}

SquareName square_column_name(int x)
{
    int column = wrapped(x + FIRST_COLUMN, COLUMNS);
    if (column < LETTERS)
        return (SquareName){{(char)('A' + column)}};
    return (SquareName){{(char)('A' + column / LETTERS - 1), (char)('A' + column % LETTERS)}};
}

SquareName square_row_name(int y)
{
    int row = wrapped(y + FIRST_ROW, ROWS);
    if (row < 10)
        return (SquareName){{(char)('0' + row)}};
    return (SquareName){{(char)('0' + row / 10), (char)('0' + row % 10)}};
}

SquareName square_name(Square square)
{
    SquareName name = square_column_name(square.x);
    SquareName row = square_row_name(square.y);
    memcpy(name.text + (name.text[1] ? 2 : 1), row.text, 2);
    return name;
}

bool square_read(const char *word, Square near, Square *square)
{
    int column = 0, letters = 0, row = 0, digits = 0;
    for (; g_ascii_isalpha(*word) && letters < 2; word++, letters++)
        column = column * LETTERS + g_ascii_toupper(*word) - 'A' + 1;
    for (; g_ascii_isdigit(*word) && digits < 2; word++, digits++)
        row = row * 10 + *word - '0';
    if (!letters || !digits || *word)
        return false;
    square->x = nearest(column - 1 - FIRST_COLUMN, near.x, COLUMNS);
    square->y = nearest(row - FIRST_ROW, near.y, ROWS);
    return true;
}
