#include "daemon/transfer/importer.h"

#include <string.h>

#include "daemon/base/decode.h"
#include "daemon/base/input.h"
#include "daemon/base/progress.h"
#include "daemon/club/result.h"
#include "daemon/model/other_game.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/record_file.h"
#include "db/member.h"

/* Play waits for each transaction, so a large archive goes in several. */
enum { FILES_A_TRANSACTION = 2000 };

/* "Vrij" is also a surname. */
static json_t *members_named_like_byes(Db *db)
{
    json_auto_t *members = db_members(db);
    json_t *names = json_object();
    EACH_ITEM(member, members)
        if (result_list_says_bye(field_text(member, "name"))) {
            g_autofree char *plain = name_plain(field_text(member, "name"));
            json_object_set_new(names, plain, json_true());
        }
    return names;
}

Import import_new(const ReadTx *tx, ImportFiles files, const char *kind, DateOrder dates)
{
    return (Import){files,
                    {kind, dates, tx->club->settings->club.timezone, tx->now,
                     members_named_like_byes(tx->db), club_games(tx->db)},
                    imported_new(),
                    .unread = json_object(),
                    .settled = json_object()};
}

void import_clear(Import *import)
{
    json_decref(import->how.not_byes);
    g_free(import->how.games);
    imported_clear(&import->imported);
    json_decref(import->unread);
    json_decref(import->settled);
}

static bool looks_like_a_record(const char *name, GBytes *file)
{
    g_autofree char *text = text_decode_file(file);
    return g_str_has_suffix(name, ".json") || (text && text[strspn(text, " \t\n")] == '{');
}

static void note_refused(const ListedResult *line, const GError *why, void *problems)
{
    json_auto_t *row = json_pack("{s:i}", "line", line->line);
    csv_problem(problems, row, json_incref(refusal_phrase(why)));
}

static bool take_list(Import *import, WriteTx *tx, GBytes *file, GError **error)
{
    g_autoptr(ResultList) list = result_list_read(file, &import->how, error);
    if (!list || !tx)
        return list != NULL;
    import->byes += list->byes;
    EACH_ITEM(header, list->unread)
        json_object_set(import->unread, json_string_value(header), header);
    if (list->settled) {
        const char *code =
            list->settled == DATES_DAY_FIRST ? "import.day_first" : "import.month_first";
        json_object_set_new(import->settled, code, phrase(code, NULL));
    }
    json_auto_t *problems = json_array();
    return club_import_list(tx, list->results, &import->imported, note_refused, problems, error) &&
           csv_check(problems, error);
}

static bool take_record(Import *import, WriteTx *tx, GBytes *file, GError **error)
{
    g_autoptr(Record) record = record_file_read(file, error);
    return record && (!tx || club_import_record(tx, record, &import->imported, error));
}

/* Without a transaction, it only checks. */
static bool take_file(Import *import, WriteTx *tx, guint index, GError **error)
{
    const char *name = NULL;
    g_autoptr(GBytes) file = import->files.read(index, import->files.data, &name, error);
    progress_show(tx ? "Importing" : "Verifying", index + 1, import->files.count);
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
    return true;
}

bool import_check(Import *import, GError **error)
{
    return take_files(import, NULL, 0, import->files.count, error);
}

static bool add_files(Import *import, WriteTx *tx, guint first, guint end, GError **error)
{
    if (!take_files(import, tx, first, end, error))
        return false;
    club_ratings_replay(tx);
    return true;
}

bool import_add(Import *import, WriteTx *tx, GError **error)
{
    return add_files(import, tx, 0, import->files.count, error);
}

bool import_run(Import *import, Club *club, bool dry_run, GError **error)
{
    guint count = import->files.count, step = dry_run ? count : FILES_A_TRANSACTION;
    bool done = import_check(import, error);
    for (guint first = 0; done && first < count; first += step) {
        WriteTx tx = write_begin(club, 0);
        done = add_files(import, &tx, first, MIN(first + step, count), error);
        done = write_end(&tx, done && !dry_run, error) || (done && !*error);
    }
    return done;
}

static json_t *values_of(json_t *object)
{
    json_t *values = json_array(), *value = NULL;
    const char *key = NULL;
    json_object_foreach(object, key, value)
        json_array_append(values, value);
    return values;
}

static json_t *former_names(const Imported *imported)
{
    json_t *phrases = json_array();
    EACH_ITEM(former, imported->former_names) {
        const char *name = field_text(former, "name"), *now = field_text(former, "now");
        json_array_append_new(phrases,
                              now ? phrase("import.renamed", "{s:s, s:s}", "name", name, "now", now)
                                  : phrase("import.erased", "{s:s}", "name", name));
    }
    return phrases;
}

json_t *import_outcome(const Import *import)
{
    const Imported *imported = &import->imported;
    int adding = imported->games + imported->results;
    return json_pack("{s:i, s:i, s:i, s:O, s:O, s:b, s:b, s:O, s:o, s:o, s:o}", "adding", adding,
                     "known", imported->known, "byes", import->byes, "added", imported->added,
                     "skipped", imported->skipped, "more_added", adding > IMPORT_SAMPLES,
                     "more_skipped", imported->known > IMPORT_SAMPLES, "new_names",
                     imported->new_names, "former_names", former_names(imported), "unread",
                     values_of(import->unread), "settled", values_of(import->settled));
}

static void report_names(json_t *report, const Imported *imported)
{
    json_auto_t *names = json_array(), *doubts = former_names(imported);
    EACH_ITEM(each, imported->new_names) {
        json_t *like = json_object_get(each, "resembles");
        json_array_append(names, json_object_get(each, "name"));
        if (json_array_size(like))
            json_array_append_new(doubts, phrase("import.resembles", "{s:s, s:O}", "name",
                                                 field_text(each, "name"), "names", like));
    }
    if (json_array_size(names))
        json_array_append_new(report, phrase("import.new_names", "{s:O}", "names", names));
    json_array_extend(report, doubts);
}

json_t *import_report(const Import *import, bool dry_run)
{
    const Imported *imported = &import->imported;
    json_t *report = dry_run ? json_pack("[o]", phrase("import.dry_run", NULL)) : json_array();
    json_array_append_new(report, phrase("import.done", "{s:i, s:i, s:i}", "games", imported->games,
                                         "results", imported->results, "known", imported->known));
    report_names(report, imported);
    if (import->byes)
        json_array_append_new(report, phrase("import.byes", "{s:i}", "count", import->byes));
    if (json_object_size(import->unread))
        json_array_append_new(report,
                              phrase("import.unread", "{s:o}", "names", values_of(import->unread)));
    json_auto_t *settled = values_of(import->settled);
    json_array_extend(report, settled);
    if (imported->id && !dry_run)
        json_array_append_new(report,
                              phrase("import.number", "{s:I}", "number", (json_int_t)imported->id));
    return report;
}
