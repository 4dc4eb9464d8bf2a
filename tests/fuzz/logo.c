/* An uploaded logo. What is accepted gives a PNG that is accepted too. */
#include "daemon/view/logo.h"
#include "tests/fuzz/fuzz.h"

static GBytes *encoded(GBytes *file, GError **error)
{
    return logo_from_upload(g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

static void fuzz(GBytes *bytes, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png = encoded(bytes, &error);
    if (!accepted(png, &error))
        return;
    g_autoptr(GBytes) again = encoded(png, &error);
    g_assert_no_error(error);
}
