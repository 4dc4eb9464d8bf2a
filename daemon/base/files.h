/* Folders of our own making. */
#pragma once

#include <stdbool.h>

/* Removes it with all that is in it. Links are not followed. */
bool folder_remove(const char *path);
