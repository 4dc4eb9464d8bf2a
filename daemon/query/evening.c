#include "daemon/query/evening.h"

#include "daemon/model/evening.h"
#include "daemon/model/other_game.h"
#include "daemon/query/member.h"
#include "db/member.h"

static json_t *heading(const Evening *evening, const Tournament *tournament)
{
    return json_pack("{s:I, s:I, s:s, s:s, s:s, s:i, s:I, s:b}", "id", (json_int_t)evening->id,
                     "tournament", (json_int_t)tournament->id, "name", tournament->name, "game",
                     tournament->terms.kind, "format", tournament_format(tournament)->name,
                     "number", evening->number, "began", (json_int_t)evening->began, "open",
                     evening->open);
}

static json_t *round_shown(const Tournament *tournament, const Group *group, int round)
{
    json_t *boards = json_array(), *byes = json_array();
    EACH_OF(Board, board, group->boards) {
        if (board->round != round || board->absent)
            continue;
        json_auto_t *shown = evening_board_shown(tournament, board);
        if (board->member[1])
            json_array_append(boards, shown);
        else
            json_array_append(byes, json_object_get(shown, "first"));
    }
    return json_pack("{s:i, s:o, s:o}", "round", round, "boards", boards, "byes", byes);
}

static json_t *points_of(const Tournament *tournament, const Tally *tally)
{
    if (tournament->format != FORMAT_KEIZER)
        return points_from_halves(tally->halves);
    return number_from_parts(tally->sixths, 6);
}

static json_t *standings(ReadTx *tx, const Tournament *tournament, const Group *group)
{
    json_t *list = json_array();
    EACH_OF(GroupPlayer, player, group->players)
        if (tournament->round && player->tally.place)
            json_array_append_new(list,
                                  json_pack("{s:i, s:o, s:o, s:o}", "place", player->tally.place,
                                            "name", query_name_json(tx, player->member), "points",
                                            points_of(tournament, &player->tally), "total",
                                            tournament_total(tournament, &player->tally)));
    return list;
}

json_t *query_evening(ReadTx *tx, Id id, GError **error)
{
    Evening evening;
    g_autoptr(Tournament) tournament = evening_load(tx->db, id, &evening, error)
                                           ? tournament_load(tx->db, evening.tournament, error)
                                           : NULL;
    if (!tournament)
        return NULL;
    g_auto(Group) group = group_load(tx->db, tournament, 1);
    g_autoptr(GArray) present = db_evening_present(tx->db, id);
    json_t *shown = heading(&evening, tournament), *rounds = json_array(), *names = json_array();
    for (int round = evening.last_round; round >= evening.first_round; round--)
        json_array_append_new(rounds, round_shown(tournament, &group, round));
    EACH_OF(Id, member, present)
        json_array_append_new(names, query_name_json(tx, *member));
    json_object_update_new(shown, json_pack("{s:o, s:o, s:o, s:o}", "present", names, "rounds",
                                            rounds, "standings", standings(tx, tournament, &group),
                                            "winners", tournament_winner_names(tournament)));
    return shown;
}

/* The regulars are the entrants and those who are there, or everyone while there are no entrants.
 */
static json_t *roll_call(ReadTx *tx, Id id, const Tournament *tournament)
{
    g_autoptr(GArray) present = db_evening_present(tx->db, id);
    json_t *regulars = json_array(), *others = json_array();
    json_auto_t *members = db_members(tx->db);
    EACH_ITEM(row, members) {
        Id member = field_int(row, "id");
        bool here = ids_have(present, member);
        bool regular = here || !tournament->entrants->len || tournament_entrant(tournament, member);
        if (evening_admits(tournament, member))
            json_array_append_new(
                regular ? regulars : others,
                json_pack("{s:s, s:b}", "name", field_text(row, "name"), "here", here));
    }
    return json_pack("{s:o, s:o, s:i}", "regulars", regulars, "others", others, "here_count",
                     (int)present->len);
}

static bool has_played_game(const json_t *round)
{
    static const char *const PLAYED[] = {"first", "second", "draw", NULL};
    EACH_ITEM(board, json_object_get(round, "boards"))
        if (g_strv_contains(PLAYED, field_text(board, "outcome")))
            return true;
    return false;
}

/* Returns how many boards wait for a result. */
static int mark_boards(json_t *shown, const Member *asker, bool cancelled)
{
    int waiting = 0;
    EACH_ITEM(round, json_object_get(shown, "rounds"))
        EACH_ITEM(board, json_object_get(round, "boards")) {
            bool waits = !cancelled && g_str_equal(field_text(board, "outcome"), "waiting");
            bool own = !g_strcmp0(field_text(board, "first"), asker->name) ||
                       !g_strcmp0(field_text(board, "second"), asker->name);
            json_object_update_new(board, json_pack("{s:b, s:b, s:b}", "waits", waits, "own", own,
                                                    "may_enter",
                                                    asker->organiser ? !cancelled : own && waits));
            if (own && waits)
                json_object_set(shown, "mine", board);
            waiting += waits;
        }
    return waiting;
}

void query_evening_complete(ReadTx *tx, json_t *shown)
{
    g_autoptr(Tournament) tournament = db_tournament(tx->db, field_int(shown, "tournament"));
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    if (!tournament || !asker)
        return;
    const TournamentFormat *format = tournament_format(tournament);
    const json_t *latest = json_array_get(json_object_get(shown, "rounds"), 0);
    int waiting = mark_boards(shown, asker, tournament->status == TOURNAMENT_CANCELLED);
    json_object_update_new(
        shown, json_pack("{s:o, s:i, s:b, s:b, s:i, s:b, s:b, s:b}", "title",
                         game_title(tournament->terms.kind), "waiting", waiting, "season",
                         format->season, "open_format", format->open, "next_round",
                         tournament->round + 1, "may_undo", latest && !has_played_game(latest),
                         "may_end", tournament->format != FORMAT_KNOCKOUT || !tournament->round,
                         "takes_newcomers", tournament_takes_entries(tournament)));
    if (asker->organiser && field_flag(shown, "open"))
        json_object_update_new(shown, roll_call(tx, field_int(shown, "id"), tournament));
}

json_t *query_evenings(ReadTx *tx, bool open, Id before, int most)
{
    json_t *list = json_array();
    g_autoptr(GArray) ids = db_evenings(tx->db, open, before, most);
    EACH_OF(Id, id, ids) {
        Evening evening;
        g_autoptr(Tournament) tournament =
            db_evening(tx->db, *id, &evening) ? db_tournament(tx->db, evening.tournament) : NULL;
        if (tournament)
            json_array_append_new(list, heading(&evening, tournament));
    }
    return list;
}

json_t *query_evenings_to_open(ReadTx *tx)
{
    json_t *list = json_array();
    g_autoptr(GArray) ids = db_tournaments_between_evenings(tx->db);
    EACH_OF(Id, id, ids) {
        g_autoptr(Tournament) tournament = db_tournament(tx->db, *id);
        if (tournament)
            json_array_append_new(
                list, json_pack("{s:I, s:s}", "id", (json_int_t)*id, "name", tournament->name));
    }
    return list;
}

json_t *query_own_table(ReadTx *tx)
{
    json_auto_t *found = db_evening_board_of(tx->db, tx->asker);
    Board board;
    g_autoptr(Tournament) tournament = found && db_board(tx->db, field_int(found, "board"), &board)
                                           ? db_tournament(tx->db, board.tournament)
                                           : NULL;
    return tournament
               ? evening_mail_data(field_int(found, "evening"), tournament, &board, tx->asker)
               : NULL;
}
