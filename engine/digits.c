#include "engine/digits.h"

void digits_append(GString *out, gint64 number)
{
    char digits[sizeof "-9223372036854775808"], *end = digits + sizeof digits, *first = end;
    guint64 rest = number < 0 ? -(guint64)number : (guint64)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--first = '-';
    for (; first < end; first++)
        g_string_append_c(out, *first);
}
