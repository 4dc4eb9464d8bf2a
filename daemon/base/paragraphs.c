#include "daemon/base/paragraphs.h"

#include <string.h>

#include "daemon/base/input.h"

char *paragraphs_tidy(const char *typed)
{
    g_auto(GStrv) lines = g_strsplit_set(typed, strchr(typed, '\n') ? "\n" : "\r", -1);
    GString *text = g_string_new(NULL);
    bool after_gap = false;
    for (char **each = lines; *each; each++) {
        g_autofree char *line = input_line(*each);
        if (*line && text->len)
            g_string_append(text, after_gap ? "\n\n" : "\n");
        g_string_append(text, line);
        after_gap = !*line;
    }
    return g_string_free(text, false);
}

json_t *paragraphs_split(const char *text)
{
    json_t *paragraphs = json_array(), *current = NULL;
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!**line) {
            current = NULL;
            continue;
        }
        if (!current) {
            current = json_array();
            json_array_append_new(paragraphs, json_pack("{s:o}", "lines", current));
        }
        json_array_append_new(current, json_string(*line));
    }
    return paragraphs;
}
