#include "daemon/query/invitation.h"

#include "daemon/base/input.h"
#include "daemon/model/member.h"
#include "daemon/query/fields.h"
#include "daemon/query/plan.h"
#include "db/invitation.h"
#include "db/member.h"
#include "engine/game.h"

enum { RECENT_OPPONENTS = 5 };

/* False if the asker is not among the guests. */
static bool add_guests(json_t *invitation, Id asker)
{
    json_t *others = json_array(), *awaited = json_array(), *order = json_array();
    json_object_update_new(invitation, json_pack("{s:o, s:o, s:o, s:n}", "others", others,
                                                 "awaited", awaited, "order", order, "answer"));
    bool invited = false;
    EACH_ITEM(guest, json_object_get(invitation, "guests")) {
        json_t *name = json_object_get(guest, "name");
        Id member = field_int(guest, "member");
        json_array_append_new(order, member ? json_incref(name) : phrase("invitation.taker", NULL));
        if (!member)
            continue;
        if (member == asker) {
            json_object_set(invitation, "answer", json_object_get(guest, "answer"));
            invited = true;
        } else if (member != field_int(invitation, "host")) {
            json_array_append(others, name);
        }
        if (!field_text(guest, "answer"))
            json_array_append(awaited, name);
        if (g_strcmp0(field_text(guest, "answer"), "no") == 0)
            json_object_set(invitation, "decliner", name);
    }
    return invited;
}

static void add_counts(json_t *invitation, Id asker, bool invited)
{
    int seats = 0, unfilled = 0;
    EACH_ITEM(guest, json_object_get(invitation, "guests")) {
        seats++;
        unfilled += !field_int(guest, "member");
    }
    if (unfilled)
        json_array_append_new(json_object_get(invitation, "awaited"),
                              phrase("invitation.takers", "{s:i}", "count", unfilled));
    json_object_update_new(invitation,
                           json_pack("{s:i, s:b, s:b, s:b}", "seats", seats, "can_refuse", invited,
                                     "hosting", field_int(invitation, "host") == asker, "is_match",
                                     field_int(invitation, "games") > 1));
}

json_t *query_invitation(ReadTx *tx, Id id, GError **error)
{
    json_auto_t *invitation = db_invitation(tx->db, id);
    bool invited = invitation && add_guests(invitation, tx->asker);
    if (!invited && !(tx->asker && field_flag(invitation, "offer"))) {
        refuse(error, REFUSED_NOT_FOUND, "invitation.not_found", NULL);
        return NULL;
    }
    add_counts(invitation, tx->asker, invited);
    plan_add_words(invitation);
    return json_incref(invitation);
}

/* Takes over `rows`. */
static json_t *invitations_of(ReadTx *tx, json_t *rows)
{
    json_t *invitations = json_array();
    EACH_ITEM(row, rows)
        json_array_append_new(invitations, query_invitation(tx, field_int(row, "id"), NULL));
    json_decref(rows);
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

static bool lists_id(const json_t *rows, Id id)
{
    EACH_ITEM(row, rows)
        if (field_int(row, "id") == id)
            return true;
    return false;
}

static json_t *bot_choices(Db *db, const GameKind *kind)
{
    json_t *bots = json_array();
    for (const Bot *bot = kind ? kind->bots : NULL; bot && bot->name; bot++) {
        g_autofree char *name = bot_member_name(db, bot->name);
        g_autofree char *level = g_strconcat("bot.plays.", bot->name, NULL);
        json_array_append_new(bots,
                              json_pack("{s:s, s:o}", "name", name, "plays", phrase(level, NULL)));
    }
    return bots;
}

json_t *query_guest_choices(ReadTx *tx, const char *kind)
{
    json_t *recent = json_array(), *people = json_array();
    json_auto_t *opponents = db_recent_opponents(tx->db, tx->asker, RECENT_OPPONENTS);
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
    fields_copy(summary, invitation, "id", "options", "clock", "games", "match", NULL);
    return summary;
}
