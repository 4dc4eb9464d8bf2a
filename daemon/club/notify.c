#include "daemon/club/notify.h"

#include "daemon/club/outbox.h"
#include "daemon/club/push.h"
#include "daemon/club/shares.h"
#include "db/chat.h"
#include "db/game.h"
#include "db/timer.h"

bool club_notify(WriteTx *tx, const Notification *notification)
{
    Id mail = club_mail_queue(tx, notification);
    return club_push_queue(tx, notification, mail) || mail;
}

static bool notify_turn(WriteTx *tx, const Game *game, bool again, const json_t *data,
                        const json_t *answers)
{
    const GameRow *row = &game->row;
    return club_notify(tx, &(Notification){row->seat[row->on_turn - 1].member, "turn", game,
                                           row->turn, .expires = true, .data = data,
                                           .answers = answers, .again = again});
}

void club_notify_turn(WriteTx *tx, const Game *game)
{
    notify_turn(tx, game, false, NULL, NULL);
}

void club_notify_turn_again(WriteTx *tx, const Game *game)
{
    notify_turn(tx, game, true, NULL, NULL);
}

void club_notify_players(WriteTx *tx, const Game *game, int except, const char *kind,
                         const json_t *data)
{
    for (int seat = 1; seat <= game->row.seats; seat++)
        if (seat != except)
            club_notify(tx, &(Notification){game->row.seat[seat - 1].member, kind, game,
                                            game->row.turn, .data = data});
}

int club_notify_turns(WriteTx *tx, Id member, const json_t *data, const json_t *answers)
{
    int count = 0;
    g_autoptr(GArray) awaiting = db_awaiting_game_ids(tx->db, member);
    EACH_OF(Id, id, awaiting) {
        g_autoptr(Game) game = game_load(tx->db, *id, NULL);
        count += game && notify_turn(tx, game, true, data, answers);
    }
    return count;
}

enum { BETWEEN_MAILS = 10 * MINUTE, A_DAY_IN_A_GAME = 5, A_DAY_IN_ALL = 20, LINES_A_MAIL = 20 };

/* Well within the time that a sent mail is remembered, or old lines would seem new again. */
enum { NEWS_FOR = 30 * DAY };

static Time next_mail_allowed(Db *db, Id member, Id game)
{
    Time after_last = db_chat_mail_time(db, member, game, 1) + BETWEEN_MAILS;
    Time in_game = db_chat_mail_time(db, member, game, A_DAY_IN_A_GAME) + DAY;
    Time in_all = db_chat_mail_time(db, member, 0, A_DAY_IN_ALL) + DAY;
    return MAX(after_last, MAX(in_game, in_all));
}

/* Returns when to try again, or 0 if nothing is left to tell them. */
static Time tell(WriteTx *tx, const Game *game, Id member)
{
    json_auto_t *lines =
        db_chat_unmailed(tx->db, game->row.id, member, tx->now - NEWS_FOR, LINES_A_MAIL);
    if (!field_int(lines, "last_line"))
        return 0;
    Id writer = db_chat_writer(tx->db, field_int(lines, "last_line"));
    Time room_at = share_room_at(tx, (Charge){writer, SHARE_ACTIONS}, 1);
    Time allowed = MAX(room_at, next_mail_allowed(tx->db, member, game->row.id));
    if (allowed > tx->now)
        return allowed;
    club_notify(
        tx, &(Notification){member, "chat", game, game->row.turn, .data = lines, .cause = writer});
    return tx->now + BETWEEN_MAILS; /* more lines may wait than that one took */
}

bool club_chat_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (!game)
        return false;
    Time soonest = 0;
    for (int i = 0; i < game->row.seats; i++) {
        Time again = tell(tx, game, game->row.seat[i].member);
        if (again && (!soonest || again < soonest))
            soonest = again;
    }
    db_timer_set(tx->db, "chat", id, soonest);
    return true;
}

bool club_turn_mail_timer(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (game && !game->row.ending)
        club_notify_turn_again(tx, game);
    return game != NULL;
}
