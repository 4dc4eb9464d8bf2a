#include "daemon/query/invitation.h"

#include "daemon/base/input.h"
#include "daemon/model/member.h"
#include "daemon/query/fields.h"
#include "daemon/query/plan.h"
#include "db/invitation.h"
#include "db/member.h"
#include "engine/game.h"

enum { RECENT_OPPONENTS = 5 };

static void add_guests(json_t *shown, const Invitation *invitation, Id asker)
{
    json_t *guests = json_array(), *others = json_array(), *awaited = json_array(),
           *order = json_array();
    const char *decliner = NULL;
    int free_seats = 0;
    for (int i = 0; i < invitation->seats; i++) {
        const Guest *guest = &invitation->guest[i];
        json_auto_t *name =
            guest->member ? json_string(guest->name) : phrase("invitation.taker", NULL);
        json_array_append(order, name);
        json_array_append_new(guests, json_pack("{s:s?, s:s?}", "name", guest->name, "answer",
                                                GUEST_ANSWERS[guest->answer]));
        free_seats += !guest->member;
        if (guest->member && guest->member != asker && guest->member != invitation->host)
            json_array_append(others, name);
        if (guest->member && guest->answer == GUEST_SILENT)
            json_array_append(awaited, name);
        if (guest->answer == GUEST_DECLINES)
            decliner = guest->name;
    }
    if (free_seats)
        json_array_append_new(awaited, phrase("invitation.takers", "{s:i}", "count", free_seats));
    const Guest *host = invitation_guest(invitation, invitation->host),
                *me = invitation_guest(invitation, asker);
    json_object_update_new(
        shown,
        json_pack("{s:o, s:o, s:o, s:o, s:s?, s:s?, s:b, s:s?, s:b}", "guests", guests, "others",
                  others, "awaited", awaited, "order", order, "decliner", decliner, "host_name",
                  host ? host->name : NULL, "hosting", invitation->host == asker, "answer",
                  me ? GUEST_ANSWERS[me->answer] : NULL, "can_refuse", me != NULL));
}

static json_t *id_or_null(Id id)
{
    return id ? json_integer(id) : json_null();
}

json_t *query_invitation(ReadTx *tx, Id id, GError **error)
{
    g_autoptr(Invitation) invitation = tx->asker ? db_invitation(tx->db, id) : NULL;
    if (!invitation || !(invitation->offer || invitation_guest(invitation, tx->asker))) {
        refuse(error, REFUSED_NOT_FOUND, "invitation.not_found", NULL);
        return NULL;
    }
    bool open = invitation->status == INVITATION_OPEN;
    json_t *shown = json_pack(
        "{s:I, s:i, s:i, s:b, s:b, s:b, s:o, s:I, s:s?, s:o, s:o}", "id", (json_int_t)id, "seats",
        invitation->seats, "games", invitation->games, "is_match", invitation->games > 1, "by_lot",
        invitation->by_lot, "offer", invitation->offer, "rematch_of",
        id_or_null(invitation->rematch_of), "expires", (json_int_t)invitation->expires, "outcome",
        open ? NULL : INVITATION_STATUSES[invitation->status], "game", id_or_null(invitation->game),
        "match", id_or_null(invitation->match));
    json_object_set_new(shown, "on_points", json_boolean(invitation->on_points));
    add_guests(shown, invitation, tx->asker);
    return with_terms(shown, &invitation->terms);
}

/* Takes over `ids`. */
static json_t *invitations_of(ReadTx *tx, GArray *ids)
{
    json_t *invitations = json_array();
    EACH_OF(Id, id, ids)
        json_array_append_new(invitations, query_invitation(tx, *id, NULL));
    g_array_unref(ids);
    return invitations;
}

json_t *query_invitations_open(ReadTx *tx)
{
    return invitations_of(tx, db_invitations_open(tx->db, tx->asker));
}

json_t *query_offers(ReadTx *tx, int most)
{
    return invitations_of(tx, db_offers_for(tx->db, tx->asker, most));
}

static bool lists_id(const GArray *ids, Id id)
{
    EACH_OF(Id, listed, ids)
        if (*listed == id)
            return true;
    return false;
}

static json_t *bot_choices(Db *db, const GameKind *kind)
{
    json_t *bots = json_array();
    for (const Bot *bot = kind ? kind->bots : NULL; bot && bot->name; bot++) {
        g_autofree char *name = bot_member_name(db, bot->name);
        g_autofree char *level = g_strconcat("bot.plays.", bot->name, NULL);
        json_array_append_new(bots, json_pack("{s:s, s:o, s:o}", "name", name, "label",
                                              bot_label(bot->name), "plays", phrase(level, NULL)));
    }
    return bots;
}

json_t *query_guest_choices(ReadTx *tx, const char *kind)
{
    json_t *recent = json_array(), *people = json_array();
    g_autoptr(GArray) opponents = db_recent_opponents(tx->db, tx->asker, RECENT_OPPONENTS);
    json_auto_t *all = db_members(tx->db);
    EACH_ITEM(row, all) {
        Id member = field_int(row, "id");
        if (member != tx->asker)
            json_array_append(lists_id(opponents, member) ? recent : people,
                              json_object_get(row, "name"));
    }
    return json_pack("{s:o, s:o, s:o}", "recent", recent, "people", people, "bots",
                     bot_choices(tx->db, game_kind_find(kind, NULL)));
}

json_t *invitation_summary(const json_t *invitation)
{
    json_t *players = json_array(), *answers = json_array();
    EACH_ITEM(guest, json_object_get(invitation, "guests")) {
        json_array_append(players, json_object_get(guest, "name"));
        json_array_append(answers, json_object_get(guest, "answer"));
    }
    const char *outcome = field_text(invitation, "outcome");
    g_autofree char *expires = text_from_time(field_int(invitation, "expires"));
    json_t *summary = json_pack(
        "{s:s, s:s, s:s, s:o, s:o, s:b, s:b, s:s, s:O}", "game", field_text(invitation, "kind"),
        "status", outcome ? outcome : "open", "host", field_text(invitation, "host_name"),
        "players", players, "answers", answers, "by_lot", field_flag(invitation, "by_lot"), "offer",
        field_flag(invitation, "offer"), "expires", expires, "game_id",
        json_object_get(invitation, "game"));
    json_object_set_new(summary, "scoring",
                        json_string(field_flag(invitation, "on_points") ? "points" : "wins"));
    fields_copy(summary, invitation, "id", "options", "clock", "games", "match", NULL);
    return summary;
}
