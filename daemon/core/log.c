#include "daemon/core/log.h"

#include <stdio.h>

void log_event(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    for (char *letter = line; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';

    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    fprintf(stderr, "%s %s\n", stamp, line);
}
