/* A reply as text or HTML, then a form feed, then the text of our mail that it answers. */
#include "daemon/mail/in/command.h"
#include "daemon/mail/parse/html.h"
#include "daemon/mail/parse/plain.h"
#include "daemon/mail/parse/text.h"
#include "daemon/mail/parse/typed.h"
#include "tests/fuzz/fuzz.h"

static void read_commands(const char *typed)
{
    g_auto(GStrv) lines = g_strsplit(typed, "\n", 0);
    for (char **line = lines; *line; line++) {
        gint64 game = 0;
        CommandCall call = command_read(*line);
        g_assert_cmpint(call.number, >=, 0);
        const char *rests[] = {call.text, command_chat(*line), command_after_game(*line, &game)};
        for (size_t i = 0; i < G_N_ELEMENTS(rests); i++)
            assert_text(rests[i] ? rests[i] : "");
    }
}

static void read_reply(const char *plain, const char *html, const char *ours)
{
    g_autofree char *typed = typed_in_bodies(plain, html, ours);
    assert_text(typed);
    read_commands(typed);
}

static void fuzz(GBytes *bytes, const char *text)
{
    const char *ours = strchr(text, '\f');
    g_autofree char *reply = text_decode(text, strcspn(text, "\f"), "utf-8");
    g_autoptr(GString) plain = g_string_new(NULL);
    g_autoptr(GString) html = g_string_new(NULL);
    plain_mark(plain, reply, (PlainFormat)(strlen(text) % (PLAIN_DELSP + 1)));
    html_mark(html, reply);
    read_reply(plain->str, "", ours ? ours + 1 : NULL);
    read_reply(plain->str, html->str, ours ? ours + 1 : NULL);
}
