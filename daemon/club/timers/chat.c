/* After a game's end, chat has no turn mail to travel in, so it gets a mail of its own. What comes
 * too soon after that waits, and goes out together. The subject is the game. */
#include "db/chat.h"
#include "daemon/club/notify.h"
#include "daemon/club/scheduler.h"
#include "daemon/club/shares.h"
#include "db/timer.h"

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

static bool fire(WriteTx *tx, Id id, GError **error)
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

const Timer timer_chat = {fire};
