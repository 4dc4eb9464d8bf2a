#include "daemon/club/invitation.h"

#include "daemon/model/match.h"
#include "daemon/model/member.h"
#include <sodium.h>

#include "daemon/club/game.h"
#include "daemon/club/match.h"
#include "daemon/club/notify.h"
#include "daemon/club/shares.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/plan.h"
#include "db/invitation.h"
#include "db/mail_preference.h"
#include "db/member.h"
#include "db/timer.h"

enum { MOST_OPEN = 50, SHARE_KEPT = 5 };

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
    if (!plan_check_unseeded(plan, error))
        return false;
    if (!seats_of(plan, tx->member))
        return refuse(error, REFUSED_BY_RULES, "invitation.host_must_play", NULL);
    g_autoptr(GArray) open = db_invitations_open(tx->db, tx->member);
    if (open->len >= MOST_OPEN)
        return refuse(error, REFUSED_TOO_OFTEN, "invitation.too_many", "{s:i}", "most", MOST_OPEN);
    return plan_check_members(tx->db, plan->members, plan->seats, error) &&
           (proposal->games == 1 || match_check(plan, proposal->games, error));
}

static void close_invitation(WriteTx *tx, Id id, InvitationStatus status, Id game)
{
    db_invitation_close(tx->db, id, status, game);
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
    g_autoptr(Invitation) invitation = db_invitation(tx->db, id);
    if (!invitation)
        return false;
    const GameTerms *terms = &invitation->terms;
    GamePlan plan = {terms->kind, terms->options, invitation->seats, .clock = terms->clock};
    for (int i = 0; i < plan.seats; i++) {
        if (invitation->guest[i].answer != GUEST_ACCEPTS)
            return true;
        plan.members[i] = invitation->guest[i].member;
    }
    if (invitation->by_lot)
        draw_seats(&plan);
    Id game = invitation->games > 1 ? club_match_start(tx, terms, invitation->games,
                                                       invitation->on_points, plan.members, error)
                                    : club_start(tx, &plan, error);
    close_invitation(tx, id, INVITATION_STARTED, game);
    return game != 0;
}

static void ask_guest(WriteTx *tx, Id id, int position, Id member)
{
    db_guest_add(tx->db, id, position, member);
    g_autoptr(Member) guest = db_member(tx->db, member);
    if (guest && (guest->bot || member == tx->member))
        db_guest_answer(tx->db, id, member, GUEST_ACCEPTS);
    else if (guest)
        club_notify(tx, &(Notification){member, "invitation", .invitation = id, .expires = true});
}

/* These mails stop before the host's share is used up, so that they never get an offer refused. */
static void announce_offer(WriteTx *tx, Id id, const GamePlan *plan)
{
    g_autoptr(GArray) readers = db_offer_readers(tx->db);
    EACH_OF(Id, reader, readers) {
        if (share_room_at(tx, (Charge){tx->member, SHARE_ACTIONS}, SHARE_KEPT + 1))
            return;
        if (!seats_of(plan, *reader))
            club_notify(tx,
                        &(Notification){*reader, "open-offer", .invitation = id, .expires = true});
    }
}

static bool check_within_reach(WriteTx *tx, const GamePlan *plan, GError **error)
{
    for (int i = 0; i < plan->seats; i++)
        if (!member_check_within_reach(tx->db, plan->members[i], error))
            return false;
    return true;
}

Id club_propose(WriteTx *tx, const Proposal *proposal, GError **error)
{
    if (!check_proposal(tx, proposal, error) || !check_within_reach(tx, &proposal->plan, error))
        return 0;
    const GamePlan *plan = &proposal->plan;
    g_auto(GameTerms) terms = plan_terms(tx->db, plan);
    Invitation invitation = {.host = tx->member,
                             .terms = terms,
                             .games = proposal->games,
                             .on_points = proposal->on_points && proposal->games > 1,
                             .by_lot = proposal->seats_by_lot,
                             .offer = seats_of(plan, 0) > 0,
                             .rematch_of = proposal->rematch_of,
                             .expires =
                                 tx->now + (Time)club_rule(tx->db, RULE_INVITATION_DAYS) * DAY};
    Id id = db_invitation_add(tx->db, &invitation, tx->now);
    db_timer_set(tx->db, "invitation", id, invitation.expires);
    for (int i = 0; i < plan->seats; i++)
        ask_guest(tx, id, i + 1, plan->members[i]);
    if (invitation.offer)
        announce_offer(tx, id, plan);
    return start_if_all_accept(tx, id, error) ? id : 0;
}

Id club_invite(WriteTx *tx, const GamePlan *plan, bool seats_by_lot, GError **error)
{
    return club_propose(tx, &(Proposal){*plan, seats_by_lot, 1}, error);
}

static void say_no(WriteTx *tx, const Invitation *invitation, Id member)
{
    Id id = invitation->id;
    bool by_host = invitation->host == member;
    if (invitation->offer && !by_host) {
        db_guest_replace(tx->db, id, member, 0);
        return;
    }
    db_guest_answer(tx->db, id, member, GUEST_DECLINES);
    close_invitation(tx, id, by_host ? INVITATION_WITHDRAWN : INVITATION_DECLINED, 0);
    for (int i = 0; i < invitation->seats; i++) {
        Id other = invitation->guest[i].member;
        if (other && other != member)
            club_notify(tx, &(Notification){other, "called-off", .invitation = id});
    }
}

bool club_answer_invitation(WriteTx *tx, Id id, bool yes, GError **error)
{
    g_autoptr(Invitation) invitation = db_invitation(tx->db, id);
    const Guest *me = invitation ? invitation_guest(invitation, tx->member) : NULL;
    if (!invitation || (!me && !invitation->offer))
        return refuse(error, REFUSED_NOT_FOUND, "invitation.not_found", NULL);
    if ((me ? me->answer : GUEST_DECLINES) == (yes ? GUEST_ACCEPTS : GUEST_DECLINES))
        return true;
    if (invitation->status == INVITATION_STARTED)
        return refuse(error, REFUSED_TOO_LATE, me ? "invitation.started" : "invitation.taken",
                      NULL);
    if (invitation->status != INVITATION_OPEN)
        return refuse(error, REFUSED_TOO_LATE, "invitation.closed", NULL);
    if (!yes) {
        say_no(tx, invitation, tx->member);
        return true;
    }
    if (!me)
        db_guest_replace(tx->db, id, 0, tx->member);
    db_guest_answer(tx->db, id, tx->member, GUEST_ACCEPTS);
    return start_if_all_accept(tx, id, error);
}

static Id propose_or_accept(WriteTx *tx, const Proposal *again, GError **error)
{
    Id proposed = db_rematch_of(tx->db, again->rematch_of, again->games);
    if (proposed)
        return club_answer_invitation(tx, proposed, true, error) ? proposed : 0;
    return club_propose(tx, again, error);
}

Id club_rematch(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = club_own_game(tx, id, error);
    if (!game)
        return 0;
    const GameRow *row = &game->row;
    if (!row->ending)
        return refuse(error, REFUSED_BY_RULES, "invitation.game_not_over", NULL);
    Proposal again = {
        {row->kind, row->options, row->seats, .clock = row->clock}, .games = 1, .rematch_of = id};
    for (int i = 0; i < row->seats; i++)
        again.plan.members[i] = row->seat[(i + 1) % row->seats].member;
    return propose_or_accept(tx, &again, error);
}

Id club_rematch_match(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Match) match = match_load(tx->db, id, error);
    if (!match)
        return 0;
    if (tx->member != match->member[0] && tx->member != match->member[1])
        return refuse(error, REFUSED_FORBIDDEN, "match.not_your_rematch", NULL);
    if (!match->ended || !match->games->len)
        return refuse(error, REFUSED_BY_RULES, "match.not_over", NULL);
    g_autoptr(Game) game =
        game_load(tx->db, g_array_index(match->games, HeadToHead, match->games->len - 1).id, error);
    if (!game)
        return 0;
    const GameRow *last = &game->row;
    Proposal again = {
        {last->kind, last->options, 2, {match->member[1], match->member[0]}, match->terms.clock},
        .games = match->length,
        .on_points = match->on_points,
        .rematch_of = last->id};
    return propose_or_accept(tx, &again, error);
}

void club_invitations_refuse_all(WriteTx *tx, Id member)
{
    g_autoptr(GArray) open = db_invitations_open(tx->db, member);
    EACH_OF(Id, id, open) {
        g_autoptr(Invitation) invitation = db_invitation(tx->db, *id);
        if (invitation)
            say_no(tx, invitation, member);
    }
}

bool club_invitation_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Invitation) invitation = db_invitation(tx->db, id);
    if (!invitation || invitation->status != INVITATION_OPEN)
        return true;
    close_invitation(tx, id, INVITATION_EXPIRED, 0);
    for (int i = 0; i < invitation->seats; i++)
        if (invitation->guest[i].answer == GUEST_ACCEPTS)
            club_notify(
                tx, &(Notification){invitation->guest[i].member, "called-off", .invitation = id});
    return true;
}
