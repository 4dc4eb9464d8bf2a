/* What every unit test includes. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "engine/refusal.h"

/* The path of a file in the source tree. */
char *test_source_path(const char *name);

static inline Language test_dutch(void)
{
    Language dutch = LANGUAGE_EN;
    g_assert_true(language_find("nl", &dutch));
    return dutch;
}

/* Fails unless `error` is the refusal with this code; then clears it. */
#define assert_refused(error, code)                                                                \
    do {                                                                                           \
        assert_non_null(error);                                                                    \
        assert_string_equal((error)->message, code);                                               \
        g_clear_error(&(error));                                                                   \
    } while (0)
