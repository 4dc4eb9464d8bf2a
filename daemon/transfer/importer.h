/* Importing files: records and lists of results. All are read and verified before any is stored. */
#pragma once

#include "daemon/transfer/result_list.h"

typedef struct {
    guint count;
    /* File number `index`, from 0, and its name. Each is asked for twice. */
    GBytes *(*read)(guint index, void *data, const char **name, GError **error);
    void *data;
} ImportFiles;

/* Acts as `organiser`, or as the club for 0. A refusal's phrase has the file's name as `file`. */
bool import_files(Club *club, Id organiser, const ImportFiles *files, const char *kind,
                  DateOrder dates, Imported *imported, GError **error);

/* Phrases that say what was done. */
json_t *import_report(const Imported *imported);
