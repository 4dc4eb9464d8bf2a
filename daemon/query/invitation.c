#include "daemon/query/invitation.h"

#include "daemon/query/story.h"
#include "db/invitation.h"
#include "db/member.h"

/* False if the asker is not among the guests. */
static bool add_guests(json_t *invitation, Id asker)
{
    json_t *others = json_array(), *awaited = json_array();
    json_object_update_new(invitation,
                           json_pack("{s:o, s:o}", "others", others, "awaited", awaited));
    bool invited = false;
    EACH_ITEM(guest, json_object_get(invitation, "guests")) {
        json_t *name = json_object_get(guest, "name");
        Id member = field_int(guest, "member");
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

json_t *query_invitation(Reading *reading, Id id, GError **error)
{
    json_auto_t *invitation = db_invitation(reading->db, id);
    if (!invitation || !add_guests(invitation, reading->asker)) {
        refuse(error, REFUSED_NOT_FOUND, "invitation.not_found", NULL);
        return NULL;
    }
    const GameKind *kind = game_kind_find(field_text(invitation, "kind"), error);
    if (!kind)
        return NULL;
    const Setup setup = {kind, .options = json_object_get(invitation, "options")};
    json_object_update_new(invitation, json_pack("{s:o, s:o, s:b}", "title", game_kind_title(kind),
                                                 "choices", setup_choices(&setup), "hosting",
                                                 field_int(invitation, "host") == reading->asker));
    return json_incref(invitation);
}

json_t *query_invitation_choices(Reading *reading)
{
    json_t *members = json_array(), *games = json_array();
    json_auto_t *all = db_members(reading->db);
    EACH_ITEM(member, all)
        if (field_int(member, "id") != reading->asker)
            json_array_append(members, member);
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        json_array_append_new(
            games, json_pack("{s:s, s:o}", "name", (*kind)->name, "title", game_kind_title(*kind)));
    return json_pack("{s:o, s:o}", "members", members, "games", games);
}
