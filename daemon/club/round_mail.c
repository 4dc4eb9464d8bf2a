#include "daemon/club/round_mail.h"

#include "daemon/club/notify.h"
#include "engine/contest/knockout.h"

/* Takes over `more`. Whoever has withdrawn is not told. */
static void notify(WriteTx *tx, const Tournament *tournament, const char *kind, int round,
                   Id member, Id opponent, json_t *more)
{
    const Entrant *other = tournament_entrant(tournament, opponent);
    json_auto_t *data =
        json_pack("{s:I, s:s, s:s, s:i, s:i, s:o, s:s?}", "id", (json_int_t)tournament->id,
                  "tournament", tournament->name, "format", tournament_format(tournament)->name,
                  "round", round, "rounds", tournament->rounds, "round_name",
                  tournament_round_name(tournament, round), "opponent", other ? other->name : NULL);
    json_object_update_new(data, more);
    if (tournament_has(tournament, member))
        club_notify(tx, &(Notification){member, kind, .data = data});
}

void round_mail_board(WriteTx *tx, const Tournament *tournament, const Board *board, bool replay)
{
    if (tournament->at_tables || !tournament_goes_by_rounds(tournament))
        return;
    if (board->game && board->round == 1 && !replay) /* the mail about the start covers it */
        return;
    for (int i = 0; i < 2 && board->member[i]; i++)
        notify(tx, tournament, board->game ? "tournament-round" : "tournament-bye", board->round,
               board->member[i], board->member[!i],
               json_pack("{s:b, s:I}", "replay", replay, "game_number", (json_int_t)board->game));
}

static void tell_if_changed(WriteTx *tx, const Tournament *tournament, int round, Id member,
                            Id winner, bool by_seed)
{
    if (db_group_player_tell_out(tx->db, tournament->id, member, winner != 0))
        notify(tx, tournament, "tournament-out", round, member, winner,
               json_pack("{s:b, s:b}", "back_in", !winner, "by_seed", by_seed));
}

void round_mail_knocked_out(WriteTx *tx, const Tournament *tournament, const Group *group)
{
    if (tournament->at_tables || tournament->format != FORMAT_KNOCKOUT)
        return;
    /* Only the ties of the round being played can change. The final has the mail about the end. */
    int round = group_last_round(&group->state);
    g_autoptr(GArray) ties = knockout_bracket(&group->state);
    EACH_OF(Tie, tie, ties) {
        if (tie->round != round || round == tournament->rounds || !tie->lower)
            continue;
        const int seeds[] = {tie->upper, tie->lower};
        for (int i = 0; i < 2; i++)
            tell_if_changed(tx, tournament, round, group_seeded(group, seeds[i]),
                            tie->winner == seeds[i] ? 0 : group_seeded(group, tie->winner),
                            tie->by_seed);
    }
}
