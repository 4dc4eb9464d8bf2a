#include "daemon/club/known_lines.h"

#include "daemon/model/archive.h"
#include "daemon/model/day.h"
#include "db/import.h"

#define NUMBER "%" G_GINT64_FORMAT

struct KnownLines {
    Db *db;
    GHashTable *by_fingerprint,
        *by_identity;              /* of GArrays of Id, which shrink as lines take them */
    GHashTable *days_read, *taken; /* sets of texts and of Ids */
};

static GHashTable *lists_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

KnownLines *known_lines_new(Db *db)
{
    KnownLines *known = g_new(KnownLines, 1);
    *known = (KnownLines){db, lists_new(), lists_new(),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    return known;
}

void known_lines_free(KnownLines *known)
{
    g_hash_table_unref(known->by_fingerprint);
    g_hash_table_unref(known->by_identity);
    g_hash_table_unref(known->days_read);
    g_hash_table_unref(known->taken);
    g_free(known);
}

static Id take_one(KnownLines *known, GArray *results)
{
    while (results && results->len) {
        Id result = g_array_index(results, Id, results->len - 1);
        g_array_set_size(results, results->len - 1);
        if (g_hash_table_add(known->taken, g_memdup2(&result, sizeof result)))
            return result;
    }
    return 0;
}

static int in_text_order(const void *a, const void *b)
{
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

/* Takes over `seats`. The text is the same whichever player a list names first. */
static char *describe(gint64 day, const char *kind, GPtrArray *seats)
{
    g_ptr_array_sort(seats, in_text_order);
    g_ptr_array_add(seats, NULL);
    g_auto(GStrv) parts = (GStrv)g_ptr_array_free(seats, false);
    g_autofree char *joined = g_strjoinv("\n", parts);
    return g_strdup_printf(NUMBER " %s\n%s", day, kind, joined);
}

/* Fingerprints are stored, so this text can't change. */
static char *fingerprint_of(Db *db, const ListedResult *line)
{
    GPtrArray *seats = g_ptr_array_new();
    for (int i = 0; i < line->seats; i++) {
        g_autofree char *look = name_look(line->players[i]);
        g_ptr_array_add(seats,
                        g_strdup_printf("%s %c%d", look, line->no_scores ? '#' : '=',
                                        line->no_scores ? line->places[i] : line->scores[i]));
    }
    g_autofree char *text = describe(line->day, line->kind, seats);
    return db_fingerprint(db, text);
}

Id known_as_written(KnownLines *known, const ListedResult *line)
{
    g_autofree char *fingerprint = fingerprint_of(known->db, line);
    GArray *results = g_hash_table_lookup(known->by_fingerprint, fingerprint);
    if (!results) {
        results = db_line_results(known->db, fingerprint);
        g_hash_table_insert(known->by_fingerprint, g_steal_pointer(&fingerprint), results);
    }
    return take_one(known, results);
}

void known_lines_remember(KnownLines *known, const ListedResult *line, Id result)
{
    g_autofree char *fingerprint = fingerprint_of(known->db, line);
    db_line_add(known->db, fingerprint, result);
}

void known_lines_keep(WriteTx *tx, const Result *result)
{
    if (db_result_has_line(tx->db, result->id))
        return;
    g_autofree char *text = day_of(tx->club, tx->db, 0, result->ended);
    GDate day = {0};
    g_date_set_parse(&day, text);
    ListedResult line = {result->kind, .day = g_date_get_julian(&day), .seats = result->seats,
                         .no_scores = result->no_scores};
    json_auto_t *summary = db_result_summary(tx->db, result->id);
    for (int i = 0; i < result->seats; i++) {
        line.players[i] =
            field_text(json_array_get(json_object_get(summary, "seats"), (size_t)i), "name");
        line.scores[i] = result->seat[i].score;
        line.places[i] = result->seat[i].place;
    }
    g_autofree char *fingerprint = fingerprint_of(tx->db, &line);
    db_line_add(tx->db, fingerprint, result->id);
}

typedef enum { WITH_OUTCOME, ANY_OUTCOME } Closeness;

static char *identity_of(const Result *result, guint32 day, Closeness closeness)
{
    GPtrArray *seats = g_ptr_array_new();
    for (const ResultSeat *seat = result->seat; seat < result->seat + result->seats; seat++)
        g_ptr_array_add(seats,
                        closeness == ANY_OUTCOME
                            ? g_strdup_printf(NUMBER, seat->member)
                            : g_strdup_printf(NUMBER " %c%d", seat->member,
                                              result->no_scores ? '#' : '=',
                                              result->no_scores ? seat->place : seat->score));
    return describe(day, result->kind, seats);
}

typedef struct {
    KnownLines *known;
    guint32 day;
} Day;

static void list_under(const Day *day, const Result *result, Closeness closeness)
{
    g_autofree char *identity = identity_of(result, day->day, closeness);
    GArray *results = g_hash_table_lookup(day->known->by_identity, identity);
    if (!results) {
        results = g_array_new(false, false, sizeof(Id));
        g_hash_table_insert(day->known->by_identity, g_steal_pointer(&identity), results);
    }
    g_array_append_val(results, result->id);
}

static bool list_stored(ResultOrder order, void *data)
{
    const Day *day = data;
    Result result = {0};
    if (!db_result(day->known->db, order.result, &result))
        return false;
    list_under(day, &result, WITH_OUTCOME);
    if (result.origin == ORIGIN_IMPORT && result.no_scores &&
        (result.awarded || result.ending == ENDING_VOID) &&
        !db_result_has_line(day->known->db, result.id))
        list_under(day, &result, ANY_OUTCOME);
    return true;
}

/* A pair's results of one day are read once, however many lines they have. */
static Id take_stored(KnownLines *known, const ListedResult *line, const Result *wanted,
                      Closeness closeness)
{
    Id one = wanted->seat[0].member, other = wanted->seat[1].member;
    if (g_hash_table_add(known->days_read, g_strdup_printf("%u " NUMBER " " NUMBER, line->day,
                                                           MIN(one, other), MAX(one, other))))
        archive_search(
            known->db,
            &(Search){one, other, .since = line->day_start, .last = {line->day_end, G_MAXINT64}},
            list_stored, &(Day){known, line->day});
    g_autofree char *identity = identity_of(wanted, line->day, closeness);
    return take_one(known, g_hash_table_lookup(known->by_identity, identity));
}

Id known_as_stored(KnownLines *known, const ListedResult *line, const Result *wanted)
{
    return take_stored(known, line, wanted, WITH_OUTCOME);
}

Id known_as_corrected(KnownLines *known, const ListedResult *line, const Result *wanted)
{
    return line->no_scores ? take_stored(known, line, wanted, ANY_OUTCOME) : 0;
}
