/* The JSON API: score sheets. */
#include "daemon/club/score_sheet.h"
#include "daemon/query/fields.h"
#include "daemon/query/score_sheet.h"
#include "daemon/web/api_fields.h"

static bool respond_sheet(Request *request, unsigned status, Id id, GError **error)
{
    g_autoptr(ScoreSheet) sheet = query_score_sheet(request_read(request), id, error);
    json_auto_t *standing = sheet ? score_sheet_for_page(sheet) : NULL;
    return standing && respond_json(request, status, score_sheet_for_api(standing));
}

static bool show(Request *request, GError **error)
{
    return respond_sheet(request, 200, request_id(request), error);
}

static bool list(Request *request, GError **error)
{
    json_t *open = query_open_score_sheets(request_read(request), NULL);
    return respond_json(request, 200,
                        json_pack("{s:o}", "sheets", summaries_of(open, score_sheet_for_api)));
}

static bool start(Request *request, GError **error)
{
    json_t *kind = NULL, *names = NULL;
    if (!request_json_member(request, "game", JSON_STRING, true, &kind, error) ||
        !request_json_member(request, "players", JSON_ARRAY, true, &names, error))
        return false;
    GamePlan plan = {json_string_value(kind)};
    WriteTx tx = request_write(request);
    Id id = api_seat_players(tx.db, names, &plan, error) ? club_score_sheet_start(&tx, &plan, error)
                                                         : 0;
    return write_end(&tx, id != 0, error) && respond_sheet(request, 201, id, error);
}

static bool read_number(Request *request, const char *name, gint64 *number, GError **error)
{
    json_t *value = NULL;
    bool read = request_json_member(request, name, JSON_INTEGER, true, &value, error);
    *number = json_integer_value(value);
    return read;
}

static bool play(Request *request, GError **error)
{
    gint64 turn = 0;
    json_t *move = NULL;
    if (!read_number(request, "turn", &turn, error) ||
        !request_json_member(request, "move", JSON_STRING, true, &move, error))
        return false;
    WriteTx tx = request_write(request);
    bool done =
        club_score_sheet_play(&tx, request_id(request), turn, json_string_value(move), error);
    return write_end(&tx, done, error) && show(request, error);
}

static bool undo(Request *request, GError **error)
{
    gint64 turn = 0;
    if (!read_number(request, "turn", &turn, error))
        return false;
    WriteTx tx = request_write(request);
    return write_end(&tx, club_score_sheet_undo(&tx, request_id(request), turn, error), error) &&
           show(request, error);
}

static bool save(Request *request, GError **error)
{
    gint64 turn = 0, went_out = 0;
    if (!read_number(request, "turn", &turn, error) ||
        !read_number(request, "went_out", &went_out, error))
        return false;
    WriteTx tx = request_write(request);
    Id result = club_score_sheet_save(&tx, request_id(request), turn, went_out, error);
    return write_end(&tx, result != 0, error) && show(request, error);
}

static bool discard(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return write_end(&tx, club_score_sheet_discard(&tx, request_id(request), error), error) &&
           list(request, error);
}

const Route routes_api_score_sheets[] = {
    {"GET", "/api/score-sheets", FOR_MEMBERS, list},
    {"POST", "/api/score-sheets", FOR_MEMBERS, start},
    {"GET", "/api/score-sheets/#", FOR_MEMBERS, show},
    {"POST", "/api/score-sheets/#/moves", FOR_MEMBERS, play},
    {"POST", "/api/score-sheets/#/undo", FOR_MEMBERS, undo},
    {"POST", "/api/score-sheets/#/save", FOR_MEMBERS, save},
    {"POST", "/api/score-sheets/#/discard", FOR_MEMBERS, discard},
    {NULL},
};
