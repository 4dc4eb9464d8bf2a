#include "daemon/model/evening.h"

#include "engine/refusal.h"

bool evening_load(Db *db, Id id, Evening *evening, GError **error)
{
    return db_evening(db, id, evening) ||
           refuse(error, REFUSED_NOT_FOUND, "evening.not_found", NULL);
}

bool evening_has_board(const Evening *evening, const Board *board)
{
    return board->tournament == evening->tournament && board->round >= evening->first_round &&
           board->round <= evening->last_round;
}

bool evening_admits(const Tournament *tournament, Id member)
{
    const Entrant *entrant = tournament_entrant(tournament, member);
    return entrant ? !entrant->withdrawn : tournament_takes_entries(tournament);
}

bool ids_have(const GArray *members, Id member)
{
    EACH_OF(Id, each, members)
        if (*each == member)
            return true;
    return false;
}

const char *board_outcome_word(const Board *board)
{
    switch (board_outcome(board)) {
    case OUTCOME_PLAYED:
        if (board->place[0] == board->place[1])
            return "draw";
        return board->place[0] < board->place[1] ? "first" : "second";
    case OUTCOME_FORFEIT:
        return board->forfeit == FORFEIT_FIRST ? "first_absent" : "second_absent";
    case OUTCOME_DOUBLE_FORFEIT:
        return "both_absent";
    default:
        return OUTCOME_NAMES[board_outcome(board)];
    }
}

static const char *name_of(const Tournament *tournament, Id member)
{
    const Entrant *entrant = tournament_entrant(tournament, member);
    return entrant ? entrant->name : NULL;
}

json_t *evening_board_shown(const Tournament *tournament, const Board *board)
{
    bool scored = board->has_scores && board_outcome(board) == OUTCOME_PLAYED;
    return json_pack(
        "{s:I, s:i, s:i, s:s?, s:s?, s:s, s:o?}", "id", (json_int_t)board->id, "round",
        board->round, "table", board->number, "first", name_of(tournament, board->member[0]),
        "second", name_of(tournament, board->member[1]), "outcome", board_outcome_word(board),
        "scores", scored ? json_pack("[i, i]", board->score[0], board->score[1]) : NULL);
}

json_t *evening_mail_data(Id evening, const Tournament *tournament, const Board *board, Id player)
{
    bool starts = board->member[0] == player;
    return json_pack("{s:I, s:s, s:s, s:o, s:s?, s:b}", "evening", (json_int_t)evening, "game_kind",
                     tournament->terms.kind, "tournament", tournament->name, "board",
                     evening_board_shown(tournament, board), "opponent",
                     name_of(tournament, board->member[starts]), "starts", starts);
}
