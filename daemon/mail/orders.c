#include "daemon/mail/orders.h"

#include <string.h>

#include "daemon/core/input.h"
#include "engine/typed.h"

static const char *const ACCEPT[] = {"accept", "yes", "accepteer", "accepteren", "ja", NULL};
static const char *const DECLINE[] = {"decline", "no", "weiger", "weigeren", "nee", NULL};
static const char *const COURTESIES[] = {"please", "thanks",  "thank", "you", "graag", "dank",
                                         "je",     "bedankt", "i",     "ik",  NULL};

/* What follows "say" or "zeg", or NULL. */
static const char *chat_in(const char *line)
{
    if (g_ascii_strncasecmp(line, "say", 3) != 0 && g_ascii_strncasecmp(line, "zeg", 3) != 0)
        return NULL;
    size_t gap = strspn(line + 3, " :,");
    return gap && line[3 + gap] ? line + 3 + gap : NULL;
}

/* Whether the line is one of these words, with nothing but courtesies around it. */
static bool is_command(const char *line, const char *const *names)
{
    g_auto(GStrv) words = typed_words(line);
    bool named = false;
    for (char **word = words; *word; word++) {
        if (g_strv_contains(names, *word))
            named = true;
        else if (!g_strv_contains(COURTESIES, *word))
            return false;
    }
    return named;
}

Orders *orders_read(const char *typed)
{
    Orders *orders = g_new0(Orders, 1);
    orders->chat = g_ptr_array_new_with_free_func(g_free);
    orders->rest = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);
    for (char **each = lines; *each; each++) {
        g_autofree char *line = input_line(*each);
        if (chat_in(line))
            g_ptr_array_add(orders->chat, g_strdup(chat_in(line)));
        else if (is_command(line, ACCEPT))
            orders->accept = true;
        else if (is_command(line, DECLINE))
            orders->decline = true;
        else
            g_string_append_printf(orders->rest, "%s\n", line);
    }
    return orders;
}

void orders_free(Orders *orders)
{
    g_ptr_array_unref(orders->chat);
    g_string_free(orders->rest, true);
    g_free(orders);
}
