/* The names that people use for squares. 0,0 is M50 and 1,-1 is N49. Columns run A..Z, AA..ZZ and
 * rows 0..99, and both go round, so a square keeps its name however the table grows. */
#pragma once

#include <stdbool.h>

typedef struct {
    int x, y;
} Square;

typedef struct {
    char text[8];
} SquareName;

SquareName square_name(Square square);
SquareName square_column_name(int x);
SquareName square_row_name(int y);

/* Reads a whole word, in any letter case, as the square of that name which is nearest to `near`. */
bool square_read(const char *word, Square near, Square *square);
