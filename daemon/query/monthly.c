#include "daemon/query/monthly.h"

#include "daemon/base/dates.h"
#include "daemon/model/day.h"
#include "daemon/query/agenda.h"
#include "daemon/query/archive.h"
#include "daemon/query/tournament.h"
#include "db/monthly.h"
#include "db/note.h"

enum { OWN_RESULTS = 5, RESULTS = 10, COMING = 10, LOOK_AHEAD = 45 * DAY };

bool query_sends_monthly(ReadTx *tx)
{
    g_autofree char *note = db_note(tx->db, MONTHLY_NOTE);
    return note != NULL;
}

/* Takes over the ids. */
static json_t *summaries(ReadTx *tx, GArray *given)
{
    g_autoptr(GArray) ids = given;
    json_t *found = json_array();
    EACH_OF(Id, id, ids)
        json_array_append_new(found, result_summary(tx->db, *id));
    return found;
}

static json_t *champions(ReadTx *tx, Time from, Time until)
{
    json_t *finished = json_array();
    g_autoptr(GArray) ids = db_period_tournaments(tx->db, from, until);
    EACH_OF(Id, id, ids)
        json_array_append_new(finished, query_tournament(tx, *id, NULL));
    return finished;
}

static json_t *records(ReadTx *tx, Time from, Time until)
{
    json_t *set = json_array();
    json_auto_t *games = query_club_records(tx);
    EACH_ITEM(game, games)
        EACH_ITEM(feat, json_object_get(game, "feats")) {
            Time ended = field_int(json_object_get(feat, "result"), "ended");
            json_object_set(feat, "title", json_object_get(game, "title"));
            if (ended >= from && ended < until)
                json_array_append(set, feat);
        }
    return set;
}

static json_t *coming(ReadTx *tx)
{
    json_t *signups = query_tournaments(tx, "signup", 0, COMING);
    json_t *ends = db_period_season_ends(tx->db, tx->now, tx->now + LOOK_AHEAD);
    json_t *agenda = json_array();
    json_auto_t *planned = query_agenda_open(tx, COMING);
    EACH_ITEM(item, planned)
        if (field_int(item, "starts") < tx->now + LOOK_AHEAD)
            json_array_append(agenda, item);
    return json_pack("{s:o, s:o, s:o, s:b}", "agenda", agenda, "signups", signups, "season_ends",
                     ends, "anything_coming",
                     json_array_size(agenda) || json_array_size(signups) || json_array_size(ends));
}

json_t *query_month(ReadTx *tx, Time at)
{
    Time from = club_month_start(tx->club, at, -1, 0), until = club_month_start(tx->club, at, 0, 0);
    g_autoptr(GDateTime) middle = g_date_time_new_from_unix_utc(from + (until - from) / 2);
    json_t *month = json_pack(
        "{s:o, s:i, s:i, s:o?, s:o, s:o, s:o, s:o}", "month",
        phrase(dates_month_code(g_date_time_get_month(middle)), NULL), "year",
        g_date_time_get_year(middle), "finished", db_period_result_count(tx->db, from, until),
        "tally", db_period_tally(tx->db, from, until, tx->asker), "own_results",
        summaries(tx, db_period_results_of(tx->db, from, until, tx->asker, OWN_RESULTS)), "results",
        summaries(tx, db_period_results_without(tx->db, from, until, tx->asker, RESULTS)),
        "champions", champions(tx, from, until), "records", records(tx, from, until));
    json_object_update_new(month, coming(tx));
    return month;
}
