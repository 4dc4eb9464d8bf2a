/* What the libFuzzer targets share. A target defines fuzz(), and asserts what must hold for any
 * input. contrib/fuzz runs them. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/base/words.h"

/* The same input twice: as it is, and as valid UTF-8 without NULs. */
static void fuzz(GBytes *bytes, const char *text);

/* GLib's own way to end on a complaint is a signal that libFuzzer doesn't catch. */
static void complain(const char *domain, GLogLevelFlags level, const char *message, void *unused)
{
    g_log_default_handler(domain, level, message, NULL);
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_default_handler(complain, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    fuzz(bytes, text);
    return 0;
}

static inline void assert_text(const char *text)
{
    g_assert_nonnull(text);
    g_assert_true(g_utf8_validate(text, -1, NULL));
}

/* Whatever is refused is refused with a reason that can be put into words. */
static inline bool accepted(bool done, GError *const *error)
{
    g_assert_true(done == !*error);
    for (Language language = 0; !done && language < LANGUAGES; language++) {
        g_autofree char *words = words_for_error(&(Locale){language}, *error);
        assert_text(words);
        g_assert_cmpstr(words, !=, "");
        g_assert_cmpstr(words, !=, field_text(refusal_phrase(*error), "say"));
    }
    return done;
}
