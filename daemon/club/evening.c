#include "daemon/club/evening.h"

#include "daemon/base/input.h"
#include "daemon/club/desk.h"
#include "daemon/club/member.h"
#include "daemon/club/notify.h"
#include "daemon/club/round.h"
#include "daemon/club/tournament.h"
#include "daemon/model/evening.h"
#include "db/member.h"

/* Returns the evening's tournament. */
static Tournament *load_open(WriteTx *tx, Id id, Evening *evening, GError **error)
{
    if (!write_needs_organiser(tx, error) || !evening_load(tx->db, id, evening, error))
        return NULL;
    if (evening->open)
        return tournament_load(tx->db, evening->tournament, error);
    refuse(error, REFUSED_TOO_LATE, "evening.over", NULL);
    return NULL;
}

Id club_evening_open(WriteTx *tx, Id tournament_id, GError **error)
{
    g_autoptr(Tournament) tournament =
        write_needs_organiser(tx, error) ? tournament_load(tx->db, tournament_id, error) : NULL;
    if (!tournament)
        return 0;
    if (tournament->ended)
        return refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    if (!tournament->at_tables)
        return refuse(error, REFUSED_BY_RULES, "round.by_post", NULL);
    Id id = db_evening_open_in(tx->db, tournament_id);
    if (id)
        return id;
    id = db_evening_add(tx->db, tournament_id, tournament->round + 1, tx->now);
    EACH_OF(Entrant, entrant, tournament->entrants)
        if (!entrant->withdrawn && !tournament_format(tournament)->season)
            db_evening_set_present(tx->db, id, entrant->member, true);
    return id;
}

static bool admit(WriteTx *tx, Id id, const Tournament *tournament, Id member, GError **error)
{
    if (evening_admits(tournament, member)) {
        db_evening_set_present(tx->db, id, member, true);
        return true;
    }
    g_autoptr(Member) late = db_member(tx->db, member);
    return refuse(error, REFUSED_TOO_LATE,
                  tournament_entrant(tournament, member) ? "evening.withdrawn"
                                                         : "evening.no_newcomers",
                  "{s:s?}", "name", late ? late->name : NULL);
}

bool club_evening_set_present(WriteTx *tx, Id id, const GArray *members, GError **error)
{
    Evening evening;
    g_autoptr(Tournament) tournament = load_open(tx, id, &evening, error);
    if (!tournament)
        return false;
    g_autoptr(GArray) before = db_evening_present(tx->db, id);
    EACH_OF(Id, member, before)
        if (!ids_have(members, *member))
            db_evening_set_present(tx->db, id, *member, false);
    EACH_OF(Id, member, members)
        if (!admit(tx, id, tournament, *member, error))
            return false;
    return true;
}

bool club_evening_add_guest(WriteTx *tx, Id id, const char *name, GError **error)
{
    Evening evening;
    g_autoptr(Tournament) tournament = load_open(tx, id, &evening, error);
    if (!tournament)
        return false;
    g_autofree char *tidy = input_line(name);
    g_autoptr(GArray) present = db_evening_present(tx->db, id);
    g_autoptr(Member) known = db_member(tx->db, db_member_named(tx->db, tidy));
    if (known && (*known->email || ids_have(present, known->id)))
        return refuse(error, REFUSED_BY_RULES, "evening.name_taken", "{s:s}", "name", known->name);
    Id guest = known ? known->id : club_member_add(tx, &(Member){.name = tidy, .email = ""}, error);
    if (guest && !known)
        club_journal(tx, phrase("evening.deed.guest", NULL), guest, "");
    return guest && admit(tx, id, tournament, guest, error);
}

/* The template sees evening_mail_data and `more`, which this takes over. */
static void notify(WriteTx *tx, const char *kind, Id evening, const Tournament *tournament,
                   const Board *board, int seat, json_t *more)
{
    json_auto_t *data = evening_mail_data(evening, tournament, board, board->member[seat]);
    json_object_update_new(data, more);
    club_notify(tx, &(Notification){board->member[seat], kind, .data = data});
}

/* Mails the players of the boards that were added after board `known`: a new round, or a replay. */
static void notify_paired(WriteTx *tx, const Evening *evening, Id known)
{
    g_autoptr(Tournament) tournament = db_tournament(tx->db, evening->tournament);
    g_autoptr(GArray) boards = db_boards(tx->db, evening->tournament, 1);
    EACH_OF(Board, board, boards) {
        OutcomeKind kind = board_outcome(board);
        if (!tournament || board->id <= known || (kind != OUTCOME_WAITING && kind != OUTCOME_BYE))
            continue;
        for (int seat = 0; seat < 2 && board->member[seat]; seat++)
            notify(tx, "evening-table", evening->id, tournament, board, seat, NULL);
    }
}

static Id newest_board(WriteTx *tx, Id tournament)
{
    g_autoptr(GArray) boards = db_boards(tx->db, tournament, 1);
    return boards->len ? g_array_index(boards, Board, boards->len - 1).id : 0;
}

/* Makes the entrants agree with who is there, and appends the absent ones to `absent`. */
static bool enter_present(WriteTx *tx, Id id, const Tournament *tournament, GArray *absent,
                          GError **error)
{
    g_autoptr(GArray) present = db_evening_present(tx->db, id);
    if (present->len < 2 && (!tournament->round || tournament_format(tournament)->open))
        return refuse(error, REFUSED_BY_RULES, "round.too_few", NULL);
    EACH_OF(Id, member, present)
        if (!tournament_entrant(tournament, *member) && tournament_takes_entries(tournament) &&
            !club_tournament_enter(tx, tournament->id, *member, error))
            return false;
    EACH_OF(Entrant, entrant, tournament->entrants)
        if (!ids_have(present, entrant->member))
            g_array_append_val(absent, entrant->member);
    return tournament->status != TOURNAMENT_SIGNUP || tournament_format(tournament)->season ||
           club_tournament_withdraw_all(tx, tournament->id, absent, error);
}

bool club_evening_pair(WriteTx *tx, Id id, GError **error)
{
    Evening evening;
    g_autoptr(Tournament) tournament = load_open(tx, id, &evening, error);
    g_autoptr(GArray) absent = g_array_new(false, false, sizeof(Id));
    if (!tournament || !enter_present(tx, id, tournament, absent, error))
        return false;
    Id known = newest_board(tx, tournament->id);
    if (!club_round_pair(tx, tournament->id, absent, error))
        return false;
    notify_paired(tx, &evening, known);
    return true;
}

bool club_evening_undo(WriteTx *tx, Id id, GError **error)
{
    Evening evening;
    g_autoptr(Tournament) tournament = load_open(tx, id, &evening, error);
    if (!tournament)
        return false;
    if (evening.last_round < evening.first_round)
        return refuse(error, REFUSED_BY_RULES, "evening.no_round", NULL);
    if (!club_round_undo(tx, tournament->id, error))
        return false;
    if (evening.last_round == 1 && !tournament_format(tournament)->open)
        db_tournament_unstart(tx->db, tournament->id);
    return true;
}

bool club_evening_close(WriteTx *tx, Id id, bool last, GError **error)
{
    Evening evening;
    if (!write_needs_organiser(tx, error) || !evening_load(tx->db, id, &evening, error))
        return false;
    g_autoptr(Tournament) tournament = tournament_load(tx->db, evening.tournament, error);
    if (!tournament || !evening.open)
        return tournament != NULL;
    g_auto(Group) group = group_load(tx->db, tournament, 1);
    if (group_waiting(&group))
        return refuse(error, REFUSED_BY_RULES, "round.unfinished", "{s:i}", "round",
                      tournament->round);
    db_evening_close(tx->db, id);
    return !last || (tournament->round ? club_tournament_end
                                       : club_tournament_cancel)(tx, tournament->id, error);
}

bool club_evening_enter(WriteTx *tx, Id id, Id board_id, const BoardResult *entered, GError **error)
{
    Evening evening;
    Board before, after;
    if (!evening_load(tx->db, id, &evening, error))
        return false;
    if (!db_board(tx->db, board_id, &before) || !evening_has_board(&evening, &before))
        return refuse(error, REFUSED_NOT_FOUND, "board.not_found", NULL);
    Id known = newest_board(tx, evening.tournament);
    gint64 changes = club_changes(tx);
    if (!club_board_enter(tx, board_id, entered, error))
        return false;
    g_autoptr(Tournament) tournament = db_tournament(tx->db, evening.tournament);
    if (club_changes(tx) == changes || !tournament || !db_board(tx->db, board_id, &after))
        return true;
    bool corrected = board_outcome(&before) != OUTCOME_WAITING;
    for (int seat = 0; seat < 2; seat++)
        if (after.member[seat] != tx->member && (corrected || board_has(&after, tx->member)))
            notify(tx, "evening-result", id, tournament, &after, seat,
                   json_pack("{s:b}", "corrected", corrected));
    notify_paired(tx, &evening, known);
    return true;
}

Id club_evening_own_board(WriteTx *tx, Id id, GError **error)
{
    Evening evening;
    if (!evening_load(tx->db, id, &evening, error))
        return 0;
    Id newest = 0;
    g_autoptr(GArray) boards = db_boards(tx->db, evening.tournament, 1);
    EACH_OF(Board, board, boards)
        if (evening_has_board(&evening, board) && board->member[1] && board_has(board, tx->member))
            newest = board->id;
    return newest ? newest : refuse(error, REFUSED_BY_RULES, "evening.no_board", NULL);
}
