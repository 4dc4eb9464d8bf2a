/* Entering a result from a real table, and confirming it. */
#include "daemon/club/table_result.h"
#include "daemon/query/table_result.h"
#include "daemon/web/respond.h"

static json_t *form(Request *request)
{
    json_auto_t *players = request_fields(request, "player"),
                *scores = request_fields(request, "score");
    if (!json_array_size(players))
        json_array_append_new(players, json_string(request->member->name));
    json_t *rows = json_array();
    for (size_t i = 0; i < MAX_SEATS; i++)
        json_array_append_new(
            rows, json_pack("{s:O?, s:O?, s:i, s:b}", "picked", json_array_get(players, i), "score",
                            json_array_get(scores, i), "seat", (int)i + 1, "needed", i < 2));
    const char *kind = request_field(request, "game");
    json_t *data = query_table_result_choices(request_read(request));
    json_object_update_new(data, json_pack("{s:o, s:s?, s:s}", "rows", rows, "kind",
                                           *kind ? kind : request_query(request, "game"), "day",
                                           request_field(request, "date")));
    return data;
}

static bool show_form(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/table-result-new.html", form(request));
}

static bool read_row(Db *db, const char *name, const char *typed, TableResult *entry,
                     GError **error)
{
    g_autofree char *score = input_line(typed);
    gint64 number = 0;
    if (!name || !*name)
        return !*score ||
               refuse(error, REFUSED_BY_RULES, "table.whose_score", "{s:s}", "score", score);
    if (!g_ascii_string_to_signed(score, 10, G_MININT, G_MAXINT, &number, NULL))
        return refuse(error, REFUSED_BY_RULES, "table.score_needed", "{s:s}", "name", name);
    entry->scores[entry->seats] = (int)number;
    entry->members[entry->seats] = member_find(db, name, REFUSED_BY_RULES, error);
    return entry->members[entry->seats++] != 0;
}

static Id enter_posted(WriteTx *tx, Request *request, GError **error)
{
    json_auto_t *players = request_fields(request, "player"),
                *scores = request_fields(request, "score");
    const char *date = request_field(request, "date");
    TableResult entry = {request_field(request, "game"), *date ? date : NULL};
    g_auto(GStrv) parts = g_strsplit(entry.kind, "/", 2); /* GAME or GAME/VARIANT */
    if (parts[0] && game_kind_find(parts[0], NULL)) {
        entry.kind = parts[0];
        entry.variant = parts[1];
    }
    for (size_t i = 0; i < MAX_SEATS; i++)
        if (!read_row(tx->db, json_string_value(json_array_get(players, i)),
                      json_string_value(json_array_get(scores, i)), &entry, error))
            return 0;
    return club_table_result_enter(tx, &entry, error);
}

static bool enter(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    Id id = enter_posted(&tx, request, error);
    if (write_end(&tx, id != 0, error))
        return respond_redirect(request, "/results/%" G_GINT64_FORMAT, id);
    return respond_refused_page(request, *error, "pages/table-result-new.html", form(request));
}

static bool show(Request *request, GError **error)
{
    json_t *claim = query_table_result(request_read(request), request_id(request), error);
    return claim && respond_page(request, 200, "pages/table-result.html",
                                 json_pack("{s:o}", "claim", claim));
}

static bool answer(Request *request, GError **error)
{
    bool confirm = g_str_has_suffix(request->route->path, "/confirm");
    WriteTx tx = request_write(request);
    return write_end(&tx, club_table_result_answer(&tx, request_id(request), confirm, error),
                     error) &&
           respond_redirect(request, "/results/%" G_GINT64_FORMAT, request_id(request));
}

const Route routes_table_result[] = {
    {"GET", "/results/new", FOR_MEMBERS, show_form},
    {"POST", "/results/new", FOR_MEMBERS, enter},
    {"GET", "/results/#", FOR_MEMBERS, show},
    {"POST", "/results/#/confirm", FOR_MEMBERS, answer},
    {"POST", "/results/#/reject", FOR_MEMBERS, answer},
    {NULL},
};
