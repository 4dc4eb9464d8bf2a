#include "daemon/club/tournament_mail.h"

#include "daemon/club/notify.h"
#include "daemon/model/tournament.h"
#include "db/member.h"

/* Takes over `more`. */
static void owe(WriteTx *tx, Id member, const char *kind, const json_t *tournament, json_t *more)
{
    const GameKind *game = game_kind_find(field_text(tournament, "kind"), NULL);
    json_auto_t *data =
        json_pack("{s:O, s:s, s:o?}", "id", json_object_get(tournament, "id"), "tournament",
                  field_text(tournament, "name"), "title", game ? game_kind_title(game) : NULL);
    json_object_update_new(data, more);
    club_notify(tx, &(Notification){member, kind, .data = data});
}

void tournament_mail_open(WriteTx *tx, const json_t *tournament)
{
    json_auto_t *members = db_members(tx->db);
    EACH_ITEM(member, members)
        if (field_int(member, "id") != tx->member)
            owe(tx, field_int(member, "id"), "tournament-open", tournament,
                json_pack("{s:O}", "starts", json_object_get(tournament, "starts")));
}

void tournament_mail_start(WriteTx *tx, const json_t *tournament, int pool, const json_t *members)
{
    gint64 groups = field_int(tournament, "groups");
    int opponents = (int)json_array_size(members) - 1;
    if (opponents < 1)
        return;
    EACH_ITEM(member, members)
        owe(tx, json_integer_value(member), "tournament-start", tournament,
            json_pack("{s:i, s:b, s:i}", "group", groups > 1 && pool <= groups ? pool : 0, "final",
                      pool > groups, "games",
                      opponents * (field_flag(tournament, "twice") ? 2 : 1)));
}

void tournament_mail_end(WriteTx *tx, const json_t *tournament, bool corrected)
{
    json_auto_t *told = json_array();
    const json_t *winners = json_object_get(tournament, "winner_names");
    gint64 groups = field_int(tournament, "groups");
    /* The final comes first, so that each hears of the last pool that they played in. */
    for (int number = (int)field_int(tournament, "pools"); number > 0; number--) {
        json_auto_t *pool = group_load(tx->db, tournament, number);
        EACH_ITEM(player, json_object_get(pool, "players")) {
            Id member = field_int(player, "member");
            if (field_flag(player, "withdrawn") || row_of_member(told, member))
                continue;
            json_array_append(told, player);
            owe(tx, member, "tournament-end", tournament,
                json_pack("{s:O, s:b, s:b, s:b, s:O, s:O}", "winners", winners, "shared",
                          json_array_size(winners) > 1, "corrected", corrected, "in_group",
                          groups > 1 && number <= groups, "place", json_object_get(player, "place"),
                          "points", json_object_get(player, "points")));
        }
    }
}

void tournament_mail_cancelled(WriteTx *tx, const json_t *tournament)
{
    const json_t *entrants = json_object_get(tournament, "entrants");
    json_auto_t *why = json_pack("{s:b}", "too_few", !tx->member);
    EACH_ITEM(entrant, entrants)
        if (!field_flag(entrant, "withdrawn"))
            owe(tx, field_int(entrant, "member"), "tournament-off", tournament, json_incref(why));
    Id organiser = field_int(tournament, "organiser");
    if (!tx->member && organiser && !row_of_member(entrants, organiser))
        owe(tx, organiser, "tournament-off", tournament, json_incref(why));
}
