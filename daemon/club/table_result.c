#include "daemon/club/table_result.h"

#include "daemon/club/desk.h"
#include "daemon/club/evening_game.h"
#include "daemon/club/ladder.h"
#include "daemon/club/notify.h"
#include "daemon/club/result.h"
#include "daemon/model/day.h"
#include "daemon/model/ladder.h"
#include "daemon/model/other_game.h"
#include "daemon/model/plan.h"
#include "daemon/model/table_result.h"
#include "daemon/model/variant.h"

enum { MOST_WAITING = 100, NOON = 12 };

static bool check_entry(WriteTx *tx, const TableResult *entry, GError **error)
{
    GamePlan plan = {entry->kind, .seats = entry->seats};
    for (int i = 0; i < MIN(entry->seats, MAX_SEATS); i++) {
        plan.members[i] = entry->members[i];
        if (entry->scores[i] < -HIGHEST_TABLE_SCORE || entry->scores[i] > HIGHEST_TABLE_SCORE)
            return refuse(error, REFUSED_BY_RULES, "table.score_range", "{s:i}", "most",
                          HIGHEST_TABLE_SCORE);
    }
    return plan_check_at_table(tx->db, &plan, error) &&
           variant_check(club_game_find(tx->db, entry->kind, NULL), entry->variant, error) &&
           plan_check_members(tx->db, entry->members, entry->seats, error);
}

/* Today's game ended now. Noon keeps an earlier one on its date for readers in other zones. */
static Time when_played(WriteTx *tx, const char *date, GError **error)
{
    if (!date)
        return tx->now;
    Time noon = day_read(tx->club, tx->db, tx->member, date, NOON, error);
    if (!noon)
        return 0;
    g_autofree char *day = day_of(tx->club, tx->db, tx->member, noon);
    g_autofree char *today = day_of(tx->club, tx->db, tx->member, tx->now);
    if (g_str_equal(day, today))
        return tx->now;
    return noon < tx->now ? noon : refuse(error, REFUSED_BY_RULES, "table.in_future", NULL);
}

/* Notifies its players and whoever entered it, but not the actor. */
static void notify_players(WriteTx *tx, Id id, const char *kind)
{
    g_autoptr(TableResultRow) row = db_table_result(tx->db, id);
    if (!row)
        return;
    json_auto_t *data = table_result_for_page(row);
    json_object_set_new(data, "same_as", table_result_same_as(tx->db, row));
    for (int i = 0; i < row->seats; i++)
        if (row->seat[i].member != tx->member)
            club_notify(tx, &(Notification){row->seat[i].member, kind, .data = data});
    if (row->entered_by != tx->member && !seat_of_member(row->seat, row->seats, row->entered_by))
        club_notify(tx, &(Notification){row->entered_by, kind, .data = data});
}

static Id add_waiting(WriteTx *tx, const TableResultRow *row, GError **error)
{
    g_autoptr(GArray) waiting = db_table_results_waiting(tx->db, tx->member, MOST_WAITING);
    if (waiting->len == MOST_WAITING)
        return refuse(error, REFUSED_TOO_OFTEN, "table.too_many", "{s:i}", "most", MOST_WAITING);
    if (row->ladder && !ladder_allows_table_result(tx->db, row, error))
        return 0;
    Id id = db_table_result_add(tx->db, row);
    notify_players(tx, id, "table-result");
    return id;
}

static Id add_counted(WriteTx *tx, const TableResultRow *row, Id result)
{
    Id id = db_table_result_add(tx->db, row);
    db_table_result_answer(tx->db, id, TABLE_RESULT_CONFIRMED, tx->member, result);
    return id;
}

Id club_table_result_enter(WriteTx *tx, const TableResult *result, GError **error)
{
    Time played = check_entry(tx, result, error) ? when_played(tx, result->date, error) : 0;
    if (!played)
        return 0;
    g_autofree char *day = day_of(tx->club, tx->db, tx->member, played);
    TableResultRow row = {.kind = (char *)club_game_find(tx->db, result->kind, NULL)->name,
                          .variant = (char *)result->variant,
                          .day = day,
                          .played = played,
                          .entered_by = tx->member,
                          .resigned = result->resigned,
                          .agreed = result->agreed,
                          .ladder = result->ladder,
                          .seats = result->seats};
    for (int i = 0; i < row.seats; i++)
        row.seat[i] = (Seat){result->members[i], .score = result->scores[i]};
    g_autoptr(TableResultRow) same =
        result->if_same == SAME_IS_ANOTHER_GAME ? NULL : table_result_find_same(tx->db, &row);
    if (same && !same->result && same->ladder != row.ladder)
        return refuse(error, REFUSED_TOO_LATE,
                      same->ladder ? "ladder.table.same_for_ladder" : "ladder.table.same_without",
                      "{s:I, s:s?}", "same_as", (json_int_t)same->id, "ladder", same->ladder_name);
    if (same && table_result_waits_for(same, tx->member))
        return club_table_result_answer(tx, same->id, true, error) ? same->id : 0;
    if (same && result->if_same == SAME_IS_REFUSED)
        return refuse(error, REFUSED_TOO_LATE,
                      same->result ? "table.same_counts" : "table.same_waits", "{s:I}", "same_as",
                      (json_int_t)same->id);
    if (same && !same->result && result->if_same == SAME_JOINS_WAITING)
        return same->id;
    Id at_evening = 0;
    if (!club_evening_game_take(tx, &row, result->if_same, &at_evening, error))
        return 0;
    return at_evening ? add_counted(tx, &row, at_evening) : add_waiting(tx, &row, error);
}

static int place_of(const TableResultRow *row, int seat)
{
    if (seat == row->resigned)
        return row->seats;
    int place = 1;
    for (int other = 1; other <= row->seats; other++)
        place += other != row->resigned && row->seat[other - 1].score > row->seat[seat - 1].score;
    return place;
}

static Ending ending_of(const TableResultRow *row)
{
    if (row->resigned)
        return ENDING_RESIGNED;
    return row->agreed ? ENDING_AGREED : ENDING_PLAYED;
}

static Id add_result(WriteTx *tx, const TableResultRow *row, GError **error)
{
    Result result = {.origin = ORIGIN_TABLE,
                     .kind = row->kind,
                     .ended = MIN(row->played, tx->now),
                     .ending = ending_of(row),
                     .bar = table_result_is_for_learning(row) ? UNRATED_LEARNING : RATED,
                     .seats = row->seats};
    for (int i = 0; i < row->seats; i++)
        result.seat[i] =
            (ResultSeat){row->seat[i].member, row->seat[i].score, place_of(row, i + 1)};
    /* The ladder needs the word of both players, and may have changed since the entry. */
    if (row->ladder && table_result_has_opponent(row, tx->member) &&
        ladder_allows_table_result(tx->db, row, NULL)) {
        result.contest = CONTEST_LADDER;
        result.contest_id = row->ladder;
    }
    result.id = club_result_add(tx, &result, RATE_NOW, error);
    if (result.id && result.contest && !club_ladder_table_result_counts(tx, &result, error))
        return 0;
    return result.id;
}

static bool store_answer(WriteTx *tx, const TableResultRow *row, TableResultStatus status,
                         GError **error)
{
    bool confirm = status == TABLE_RESULT_CONFIRMED;
    Id result = confirm ? add_result(tx, row, error) : 0;
    if (confirm && !result)
        return false;
    db_table_result_answer(tx->db, row->id, status, tx->member, result);
    notify_players(tx, row->id, "table-answer");
    if (!table_result_has_opponent(row, tx->member) && status != TABLE_RESULT_WITHDRAWN)
        club_journal(tx,
                     phrase(confirm ? "table.deed.confirmed" : "table.deed.rejected", "{s:I}",
                            "number", (json_int_t)row->id),
                     0, "");
    return true;
}

bool club_table_result_answer(WriteTx *tx, Id id, bool confirm, GError **error)
{
    g_autoptr(TableResultRow) row = db_table_result(tx->db, id);
    if (!row)
        return refuse(error, REFUSED_NOT_FOUND, "table.not_found", NULL);
    bool withdraws = !confirm && row->entered_by == tx->member;
    if (!withdraws && tx->member && !table_result_may_be_confirmed_by(tx->db, row, tx->member))
        return refuse(error, REFUSED_FORBIDDEN, "table.not_yours", NULL);
    TableResultStatus status = confirm ? TABLE_RESULT_CONFIRMED : TABLE_RESULT_REJECTED;
    if (row->status == TABLE_RESULT_WAITING)
        return store_answer(tx, row, withdraws ? TABLE_RESULT_WITHDRAWN : status, error);
    return confirm == (row->result != 0) ||
           refuse(error, REFUSED_TOO_LATE, confirm ? "table.dropped" : "table.counts", NULL);
}
