#include "daemon/club/invitations.h"

#include <sodium.h>

#include "daemon/club/owe.h"
#include "db/invitation.h"

enum { MOST_OPEN = 50 };

static bool check_invitation(Act *act, const GamePlan *plan, GError **error)
{
    bool host_plays = false;
    for (int i = 0; i < MIN(plan->seats, MAX_SEATS); i++)
        host_plays |= plan->members[i] == act->member;
    if (!host_plays)
        return refuse(error, REFUSED_BY_RULES, "invitation.host_must_play", NULL);
    if (plan->seats < 2)
        return refuse(error, REFUSED_BY_RULES, "invitation.nobody", NULL);
    /* Whoever knows the seed knows every hand. */
    if (json_object_get(plan->options, "seed"))
        return refuse(error, REFUSED_FORBIDDEN, "invitation.no_seed", NULL);
    json_auto_t *open = db_invitations_open(act->db, act->member);
    if (json_array_size(open) >= MOST_OPEN)
        return refuse(error, REFUSED_TOO_OFTEN, "invitation.too_many", "{s:i}", "most", MOST_OPEN);
    return plan_check(plan, error);
}

Id club_invite(Act *act, const GamePlan *plan, bool seats_by_lot, GError **error)
{
    if (!check_invitation(act, plan, error))
        return 0;
    json_auto_t *options = plan->options ? json_deep_copy(plan->options) : json_object();
    Id id = db_invitation_add(act->db, act->member, plan->kind, options, seats_by_lot, act->now);
    for (int i = 0; i < plan->seats; i++) {
        db_guest_add(act->db, id, i + 1, plan->members[i]);
        if (plan->members[i] != act->member)
            club_owe(act,
                     &(Owed){plan->members[i], "invitation", .invitation = id, .perishable = true});
    }
    db_guest_answer(act->db, id, act->member, true);
    return id;
}

static json_t *find_guest(const json_t *invitation, Id member)
{
    EACH_ITEM(guest, json_object_get(invitation, "guests"))
        if (field_int(guest, "member") == member)
            return guest;
    return NULL;
}

static void draw_seats(GamePlan *plan)
{
    for (int i = plan->seats - 1; i > 0; i--) {
        uint32_t drawn = randombytes_uniform((uint32_t)i + 1);
        Id member = plan->members[drawn];
        plan->members[drawn] = plan->members[i];
        plan->members[i] = member;
    }
}

static bool start_if_all_accept(Act *act, const json_t *invitation, GError **error)
{
    GamePlan plan = {field_text(invitation, "kind"), json_object_get(invitation, "options")};
    EACH_ITEM(guest, json_object_get(invitation, "guests")) {
        if (!field_text(guest, "answer") && field_int(guest, "member") != act->member)
            return true;
        plan.members[plan.seats++] = field_int(guest, "member");
    }
    if (field_flag(invitation, "by_lot"))
        draw_seats(&plan);
    Id game = club_start(act, &plan, error);
    db_invitation_close(act->db, field_int(invitation, "id"), "started", game);
    return game != 0;
}

static void call_off(Act *act, const json_t *invitation)
{
    Id id = field_int(invitation, "id");
    bool by_host = field_int(invitation, "host") == act->member;
    db_invitation_close(act->db, id, by_host ? "withdrawn" : "declined", 0);
    EACH_ITEM(guest, json_object_get(invitation, "guests"))
        if (field_int(guest, "member") != act->member)
            club_owe(act, &(Owed){field_int(guest, "member"), "called-off", .invitation = id});
}

bool club_answer_invitation(Act *act, Id id, bool yes, GError **error)
{
    json_auto_t *invitation = db_invitation(act->db, id);
    const json_t *me = find_guest(invitation, act->member);
    if (!me)
        return refuse(error, REFUSED_NOT_FOUND, "invitation.not_found", NULL);
    if (g_strcmp0(field_text(me, "answer"), yes ? "yes" : "no") == 0)
        return true;
    if (field_text(invitation, "outcome"))
        return refuse(error, REFUSED_TOO_LATE,
                      field_int(invitation, "game") ? "invitation.started" : "invitation.closed",
                      NULL);

    db_guest_answer(act->db, id, act->member, yes);
    if (yes)
        return start_if_all_accept(act, invitation, error);
    call_off(act, invitation);
    return true;
}
