#include "daemon/club/table_result.h"

#include "daemon/club/notify.h"
#include "daemon/club/result.h"
#include "daemon/model/day.h"
#include "daemon/model/plan.h"
#include "daemon/model/table_result.h"
#include "daemon/model/variant.h"
#include "db/journal.h"
#include "db/table_result.h"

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
    return plan_check(&plan, error) &&
           variant_check(game_kind_find(entry->kind, NULL), entry->variant, error) &&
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

static bool is_same(const json_t *claim, const TableResult *entry, const char *day)
{
    const json_t *seats = json_object_get(claim, "seats");
    bool learning = variant_is_for_learning(game_kind_find(entry->kind, NULL), entry->variant);
    bool same = g_strcmp0(field_text(claim, "kind"), entry->kind) == 0 &&
                table_result_is_for_learning(claim) == learning &&
                g_strcmp0(field_text(claim, "day"), day) == 0 &&
                (int)json_array_size(seats) == entry->seats;
    for (int i = 0; same && i < entry->seats; i++) {
        const json_t *seat = row_of_member(seats, entry->members[i]);
        same = seat && field_int(seat, "score") == entry->scores[i];
    }
    return same;
}

static json_t *find_waiting(WriteTx *tx, const TableResult *entry, const char *day)
{
    json_auto_t *waiting = db_table_results_waiting(tx->db, entry->members[0], G_MAXINT);
    EACH_ITEM(row, waiting) {
        json_auto_t *claim = db_table_result(tx->db, field_int(row, "id"));
        if (is_same(claim, entry, day))
            return json_incref(claim);
    }
    return NULL;
}

/* To its players and to whoever entered it, but not to the actor. */
static void mail_claim(WriteTx *tx, Id id, const char *kind)
{
    json_auto_t *claim = db_table_result(tx->db, id);
    if (!claim)
        return;
    table_result_add_words(claim);
    const json_t *seats = json_object_get(claim, "seats");
    EACH_ITEM(seat, seats)
        if (field_int(seat, "member") != tx->member)
            club_notify(tx, &(Notification){field_int(seat, "member"), kind, .data = claim});
    Id keeper = field_int(claim, "entered_by");
    if (keeper != tx->member && !row_of_member(seats, keeper))
        club_notify(tx, &(Notification){keeper, kind, .data = claim});
}

static Id add_claim(WriteTx *tx, const TableResult *entry, const char *day, Time played,
                    GError **error)
{
    json_auto_t *waiting = db_table_results_waiting(tx->db, tx->member, MOST_WAITING);
    if (json_array_size(waiting) == MOST_WAITING)
        return refuse(error, REFUSED_TOO_OFTEN, "table.too_many", "{s:i}", "most", MOST_WAITING);
    Id id = db_table_result_add(tx->db, entry->kind, entry->variant, day, played, tx->member);
    for (int i = 0; i < entry->seats; i++)
        db_table_result_seat_add(tx->db, id, i + 1, entry->members[i], entry->scores[i]);
    mail_claim(tx, id, "table-result");
    return id;
}

Id club_table_result_enter(WriteTx *tx, const TableResult *result, GError **error)
{
    Time played = check_entry(tx, result, error) ? when_played(tx, result->date, error) : 0;
    if (!played)
        return 0;
    g_autofree char *day = day_of(tx->club, tx->db, tx->member, played);
    json_auto_t *same = find_waiting(tx, result, day);
    if (!same)
        return add_claim(tx, result, day, played, error);
    Id id = field_int(same, "id");
    bool confirms = table_result_has_opponent(same, tx->member);
    return !confirms || club_table_result_answer(tx, id, true, error) ? id : 0;
}

static Id add_result(WriteTx *tx, const json_t *claim, GError **error)
{
    Result result = {.origin = ORIGIN_TABLE,
                     .kind = field_text(claim, "kind"),
                     .ended = MIN(field_int(claim, "played"), tx->now),
                     .bar = table_result_is_for_learning(claim) ? UNRATED_LEARNING : RATED};
    EACH_ITEM(seat, json_object_get(claim, "seats"))
        result.seat[result.seats++] =
            (ResultSeat){field_int(seat, "member"), (int)field_int(seat, "score")};
    return club_result_add(tx, &result, RATE_NOW, error);
}

static bool settle(WriteTx *tx, const json_t *claim, bool confirm, const char *status,
                   GError **error)
{
    Id id = field_int(claim, "id"), result = confirm ? add_result(tx, claim, error) : 0;
    if (confirm && !result)
        return false;
    db_table_result_answer(tx->db, id, status, tx->member, result);
    mail_claim(tx, id, "table-answer");
    if (!table_result_has_opponent(claim, tx->member) && !g_str_equal(status, "withdrawn")) {
        json_auto_t *deed = phrase(confirm ? "table.deed.confirmed" : "table.deed.rejected",
                                   "{s:I}", "number", (json_int_t)id);
        db_journal_add(tx->db, tx->member, deed, 0, 0, "", tx->now);
    }
    return true;
}

bool club_table_result_answer(WriteTx *tx, Id id, bool confirm, GError **error)
{
    json_auto_t *claim = db_table_result(tx->db, id);
    if (!claim)
        return refuse(error, REFUSED_NOT_FOUND, "table.not_found", NULL);
    bool withdraws = !confirm && field_int(claim, "entered_by") == tx->member;
    if (!withdraws && tx->member && !table_result_may_be_confirmed_by(tx->db, claim, tx->member))
        return refuse(error, REFUSED_FORBIDDEN, "table.not_yours", NULL);
    const char *status = confirm ? "confirmed" : "rejected";
    status = withdraws ? "withdrawn" : status;
    if (g_str_equal(field_text(claim, "status"), "waiting"))
        return settle(tx, claim, confirm, status, error);
    if (confirm == (field_int(claim, "result") != 0))
        return true;
    return refuse(error, REFUSED_TOO_LATE, confirm ? "table.dropped" : "table.counts", NULL);
}
