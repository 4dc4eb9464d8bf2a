#include "daemon/club/owe.h"

#include "daemon/core/secret.h"
#include "db/mail.h"

void club_owe(Act *act, const Owed *owed)
{
    g_autofree char *token = secret_new();
    g_autofree char *link_secret = owed->link_secret ? g_strdup(owed->link_secret) : secret_new();
    g_autofree char *link_hash = secret_hash(link_secret);
    db_mail_add(act->db, &(Mail){.member = owed->member,
                                 .token = token,
                                 .link_secret = link_secret,
                                 .link_hash = link_hash,
                                 .kind = (char *)owed->kind,
                                 .game = owed->game ? owed->game->row.id : 0,
                                 .invitation = owed->invitation,
                                 .turn = owed->turn,
                                 .events = owed->game ? (int)owed->game->events->len : 0,
                                 .perishable = owed->perishable,
                                 .data = (json_t *)owed->data,
                                 .answers = (json_t *)owed->answers,
                                 .created = act->now});
}

void club_owe_turn(Act *act, const Game *game)
{
    const GameRow *row = &game->row;
    club_owe(act, &(Owed){row->seat[row->on_turn - 1].member, "turn", game, row->turn,
                          .perishable = true});
}

void club_owe_players(Act *act, const Game *game, int except, const char *kind, const json_t *data)
{
    for (int seat = 1; seat <= game->row.seats; seat++)
        if (seat != except)
            club_owe(act, &(Owed){game->row.seat[seat - 1].member, kind, game, game->row.turn,
                                  .data = data});
}
