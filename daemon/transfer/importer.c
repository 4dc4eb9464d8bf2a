#include "daemon/transfer/importer.h"

#include <string.h>

#include "daemon/base/decode.h"
#include "daemon/base/input.h"
#include "daemon/base/progress.h"
#include "daemon/club/result.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/record_file.h"

/* Play waits for each transaction, so a large archive goes in several. */
enum { FILES_A_TRANSACTION = 2000 };

typedef struct {
    const ImportFiles *files;
    ListReading how;
    Imported *imported;
} Import;

static bool looks_like_a_record(const char *name, GBytes *file)
{
    g_autofree char *text = text_decode_file(file);
    return g_str_has_suffix(name, ".json") || (text && text[strspn(text, " \t\n")] == '{');
}

static bool take_list(Import *import, WriteTx *tx, GBytes *file, GError **error)
{
    g_autoptr(ResultList) list = result_list_read(file, &import->how, error);
    if (!list || !tx)
        return list != NULL;
    json_auto_t *problems = json_array();
    g_hash_table_remove_all(import->imported->listed);
    for (guint i = 0; i < list->results->len; i++) {
        g_autoptr(GError) problem = NULL;
        if (!club_import_result(tx, &g_array_index(list->results, ListedResult, i),
                                import->imported, &problem))
            csv_problem(problems, json_array_get(list->rows, i),
                        json_incref(refusal_phrase(problem)));
    }
    return csv_check(problems, error);
}

static bool take_record(Import *import, WriteTx *tx, GBytes *file, GError **error)
{
    g_autoptr(Record) record = record_file_read(file, error);
    return record && (!tx || club_import_record(tx, record, import->imported, error));
}

/* Without a transaction, it only checks. */
static bool take_file(Import *import, WriteTx *tx, guint index, GError **error)
{
    const char *name = NULL;
    g_autoptr(GBytes) file = import->files->read(index, import->files->data, &name, error);
    progress_show(tx ? "Importing" : "Verifying", index + 1, import->files->count);
    if (!file)
        return false;
    if (looks_like_a_record(name, file) ? take_record(import, tx, file, error)
                                        : take_list(import, tx, file, error))
        return true;
    g_autofree char *shown = input_line(name);
    json_object_set_new(refusal_phrase(*error), "file", json_string(shown));
    return false;
}

static bool take_files(Import *import, WriteTx *tx, guint first, guint end, GError **error)
{
    for (guint index = first; index < end; index++)
        if (!take_file(import, tx, index, error))
            return false;
    if (tx)
        club_ratings_replay(tx);
    return true;
}

bool import_files(Club *club, Id organiser, const ImportFiles *files, const char *kind,
                  DateOrder dates, Imported *imported, GError **error)
{
    Import import = {files, {kind, dates, club->settings->club.timezone, club_now(club)}, imported};
    bool done = take_files(&import, NULL, 0, files->count, error);
    for (guint first = 0; done && first < files->count; first += FILES_A_TRANSACTION) {
        WriteTx tx = write_begin(club, organiser);
        guint end = MIN(first + FILES_A_TRANSACTION, files->count);
        done = write_end(&tx, take_files(&import, &tx, first, end, error), error);
    }
    return done;
}

json_t *import_report(const Imported *imported)
{
    json_t *report =
        json_pack("[o]", phrase("import.done", "{s:i, s:i, s:i}", "games", imported->games,
                                "results", imported->results, "known", imported->known));
    if (json_array_size(imported->new_names))
        json_array_append_new(report,
                              phrase("import.new_names", "{s:O}", "names", imported->new_names));
    return report;
}
