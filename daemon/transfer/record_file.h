/* Records as files. */
#pragma once

#include "engine/record/record.h"

/* With an event on each line. */
GBytes *record_file_write(const json_t *record);

/* Verifies it, whatever an editor has done to its encoding and line ends. */
Record *record_file_read(GBytes *file, GError **error);
