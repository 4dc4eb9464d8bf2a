/* Turning an uploaded picture into the club's logo. */
#pragma once

#include "engine/refusal.h"

enum { LOGO_MOST_BYTES = 8 * 1024 * 1024, LOGO_SIDE = 512 };

/* Decodes a PNG or JPEG file and writes its pixels as a new PNG, upright and no larger than
 * LOGO_SIDE either way. Nothing else of the file is kept. Too large a picture is refused by its
 * header, before it is decoded. */
GBytes *logo_from_upload(const void *file, gsize size, GError **error);
