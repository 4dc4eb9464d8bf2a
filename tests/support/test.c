#include "tests/support/test.h"

char *test_source_path(const char *name)
{
    const char *root = g_getenv("TURNPOST_SOURCE");
    return g_build_filename(root ? root : ".", name, NULL);
}
