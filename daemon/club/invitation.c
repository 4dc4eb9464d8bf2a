#include "daemon/club/invitation.h"

#include <sodium.h>

#include "daemon/club/game.h"
#include "daemon/club/match.h"
#include "daemon/club/notify.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/plan.h"
#include "db/invitation.h"
#include "db/member.h"
#include "db/timer.h"

enum { MOST_OPEN = 50 };

static int seats_of(const GamePlan *plan, Id member)
{
    int count = 0;
    for (int i = 0; i < MIN(plan->seats, MAX_SEATS); i++)
        count += plan->members[i] == member;
    return count;
}

static bool check_proposal(WriteTx *tx, const Proposal *proposal, GError **error)
{
    const GamePlan *plan = &proposal->plan;
    if (plan->seats < 2)
        return refuse(error, REFUSED_BY_RULES, "invitation.nobody", NULL);
    if (!planned_check(plan, error))
        return false;
    if (!seats_of(plan, tx->member))
        return refuse(error, REFUSED_BY_RULES, "invitation.host_must_play", NULL);
    json_auto_t *open = db_invitations_open(tx->db, tx->member);
    if (json_array_size(open) >= MOST_OPEN)
        return refuse(error, REFUSED_TOO_OFTEN, "invitation.too_many", "{s:i}", "most", MOST_OPEN);
    return planned_check_members(tx->db, plan->members, plan->seats, error) &&
           (proposal->games == 1 || match_check(plan, proposal->games, error));
}

static void close_invitation(WriteTx *tx, Id id, const char *outcome, Id game)
{
    db_invitation_close(tx->db, id, outcome, game);
    db_timer_set(tx->db, "invitation", id, 0);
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

static bool start_if_all_accept(WriteTx *tx, Id id, GError **error)
{
    json_auto_t *invitation = db_invitation(tx->db, id);
    if (!invitation)
        return false;
    GamePlan plan = planned_from(invitation);
    EACH_ITEM(guest, json_object_get(invitation, "guests")) {
        if (!field_text(guest, "answer"))
            return true;
        plan.members[plan.seats++] = field_int(guest, "member");
    }
    if (field_flag(invitation, "by_lot"))
        draw_seats(&plan);
    int games = (int)field_int(invitation, "games");
    Id game = games > 1 ? club_match_start(tx, &plan, games, error) : club_start(tx, &plan, error);
    close_invitation(tx, id, "started", game);
    return game != 0;
}

static void ask_guest(WriteTx *tx, Id id, int position, Id member)
{
    db_guest_add(tx->db, id, position, member);
    g_autoptr(Member) guest = db_member(tx->db, member);
    if (guest && (guest->bot || member == tx->member))
        db_guest_answer(tx->db, id, member, true);
    else if (guest)
        club_notify(tx, &(Notification){member, "invitation", .invitation = id, .expires = true});
}

Id club_propose(WriteTx *tx, const Proposal *proposal, GError **error)
{
    if (!check_proposal(tx, proposal, error))
        return 0;
    const GamePlan *plan = &proposal->plan;
    json_auto_t *options = planned_options(plan);
    g_autofree char *clock = planned_clock(tx->db, plan);
    Time expires = tx->now + (Time)club_rule(tx->db, RULE_INVITATION_DAYS) * DAY;
    Id id = db_invitation_add(tx->db, &(InvitationRow){tx->member, plan->kind, clock, options,
                                                       proposal->games, proposal->seats_by_lot,
                                                       seats_of(plan, 0) > 0, proposal->rematch_of,
                                                       tx->now, expires});
    db_timer_set(tx->db, "invitation", id, expires);
    for (int i = 0; i < plan->seats; i++)
        ask_guest(tx, id, i + 1, plan->members[i]);
    return start_if_all_accept(tx, id, error) ? id : 0;
}

Id club_invite(WriteTx *tx, const GamePlan *plan, bool seats_by_lot, GError **error)
{
    return club_propose(tx, &(Proposal){*plan, seats_by_lot, 1}, error);
}

static json_t *find_guest(const json_t *invitation, Id member)
{
    EACH_ITEM(guest, json_object_get(invitation, "guests"))
        if (field_int(guest, "member") == member)
            return guest;
    return NULL;
}

static void say_no(WriteTx *tx, const json_t *invitation, Id member)
{
    Id id = field_int(invitation, "id");
    bool by_host = field_int(invitation, "host") == member;
    if (field_flag(invitation, "offer") && !by_host) {
        db_guest_replace(tx->db, id, member, 0);
        return;
    }
    db_guest_answer(tx->db, id, member, false);
    close_invitation(tx, id, by_host ? "withdrawn" : "declined", 0);
    EACH_ITEM(guest, json_object_get(invitation, "guests")) {
        Id other = field_int(guest, "member");
        if (other && other != member)
            club_notify(tx, &(Notification){other, "called-off", .invitation = id});
    }
}

static const char *why_closed(const json_t *invitation, bool part_of_it)
{
    if (!field_int(invitation, "game"))
        return "invitation.closed";
    return part_of_it ? "invitation.started" : "invitation.taken";
}

bool club_answer_invitation(WriteTx *tx, Id id, bool yes, GError **error)
{
    json_auto_t *invitation = db_invitation(tx->db, id);
    const json_t *me = find_guest(invitation, tx->member);
    if (!me && !field_flag(invitation, "offer"))
        return refuse(error, REFUSED_NOT_FOUND, "invitation.not_found", NULL);
    if (g_strcmp0(me ? field_text(me, "answer") : "no", yes ? "yes" : "no") == 0)
        return true;
    if (field_text(invitation, "outcome"))
        return refuse(error, REFUSED_TOO_LATE, why_closed(invitation, me != NULL), NULL);
    if (!yes) {
        say_no(tx, invitation, tx->member);
        return true;
    }
    if (!me)
        db_guest_replace(tx->db, id, 0, tx->member);
    db_guest_answer(tx->db, id, tx->member, true);
    return start_if_all_accept(tx, id, error);
}

Id club_rematch(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, id, error);
    if (!game)
        return 0;
    const GameRow *row = &game->row;
    if (!row->ending)
        return refuse(error, REFUSED_BY_RULES, "invitation.game_not_over", NULL);
    Id proposed = db_rematch_of(tx->db, id);
    if (proposed)
        return club_answer_invitation(tx, proposed, true, error) ? proposed : 0;
    Proposal again = {
        {row->kind, row->options, row->seats, .clock = row->clock}, .games = 1, .rematch_of = id};
    for (int i = 0; i < row->seats; i++)
        again.plan.members[i] = row->seat[(i + 1) % row->seats].member;
    return club_propose(tx, &again, error);
}

void club_invitation_expire(WriteTx *tx, Id id)
{
    json_auto_t *invitation = db_invitation(tx->db, id);
    if (field_text(invitation, "outcome"))
        return;
    close_invitation(tx, id, "expired", 0);
    EACH_ITEM(guest, json_object_get(invitation, "guests"))
        if (field_text(guest, "answer"))
            club_notify(
                tx, &(Notification){field_int(guest, "member"), "called-off", .invitation = id});
}

void club_invitations_refuse_all(WriteTx *tx, Id member)
{
    json_auto_t *open = db_invitations_open(tx->db, member);
    EACH_ITEM(row, open) {
        json_auto_t *invitation = db_invitation(tx->db, field_int(row, "id"));
        say_no(tx, invitation, member);
    }
}

bool club_invitation_timer(WriteTx *tx, Id invitation, GError **error)
{
    club_invitation_expire(tx, invitation);
    return true;
}
