/* A member's daily digest: every game that waits for them, and the game mail that was held. */
#include "daemon/club/notify.h"
#include "daemon/club/scheduler.h"
#include "db/mail.h"

enum { MOST_ENCLOSED = 10 }; /* or some programs cut the mail short */

/* A turn is shown as it is today, so what was held about turns makes way. */
static void renew_turns(WriteTx *tx, Id member)
{
    json_auto_t *held = db_mail_held(tx->db, member);
    EACH_ITEM(row, held) {
        g_autoptr(Mail) mail = db_mail(tx->db, field_int(row, "id"));
        if (mail && mail->perishable)
            db_mail_tried(tx->db, mail->id, MAIL_DROPPED, mail->created, NULL, NULL);
    }
    club_notify_turns(tx, member, NULL, NULL); /* which also sets this timer for tomorrow */
}

static void owe_digest(WriteTx *tx, Id member, const json_t *held, size_t first, size_t end)
{
    int turns = 0;
    for (size_t i = first; i < end; i++)
        turns += g_str_equal(field_text(json_array_get(held, i), "kind"), "turn");
    json_auto_t *data = json_pack("{s:i}", "turns", turns);
    Id digest = club_notify(tx, &(Notification){member, "digest", .data = data, .important = true});
    for (size_t i = first; digest && i < end; i++)
        db_mail_enclose(tx->db, field_int(json_array_get(held, i), "id"), digest);
}

static bool fire(WriteTx *tx, Id member, GError **error)
{
    renew_turns(tx, member);
    json_auto_t *held = db_mail_held(tx->db, member);
    size_t count = json_array_size(held);
    for (size_t first = 0; first < count; first += MOST_ENCLOSED)
        owe_digest(tx, member, held, first, MIN(first + MOST_ENCLOSED, count));
    db_mail_release(tx->db, member, MAIL_DROPPED, tx->now); /* if their address is paused */
    return true;
}

const Timer timer_digest = {fire};
