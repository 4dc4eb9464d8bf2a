/* A settings file, and the same text as a value of --set. */
#include "daemon/store/settings.h"
#include "tests/fuzz/fuzz.h"

static void assert_usable(const Settings *settings)
{
    const char *headers[] = {settings->club.name, settings->mail.from, settings->mail.reply};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        assert_text(headers[i]);
        g_assert_null(strpbrk(headers[i], "\r\n"));
    }
    g_assert_nonnull(settings->club.timezone);
    g_assert_cmpint(settings->mail.imap_every, >, 0);
}

static void fuzz(GBytes *bytes, const char *text)
{
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(GError) error = NULL;
    if (accepted(settings_read(settings, "file", bytes, &error), &error))
        assert_usable(settings);
    else
        g_assert_true(g_str_has_prefix(error->message, "file"));
    g_clear_error(&error);

    g_autoptr(Settings) overridden = settings_new();
    if (accepted(settings_override(overridden, text, &error), &error))
        assert_usable(overridden);
}
