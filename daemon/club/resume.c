#include "daemon/club/resume.h"

#include "daemon/base/secret.h"
#include "daemon/club/notify.h"
#include "db/game.h"
#include "db/restore.h"

bool club_resume_from_backup(WriteTx *tx, GError **error)
{
    json_auto_t *unsent = db_tokens_end(tx->db, tx->now);
    EACH_ITEM(mail, unsent) {
        g_autofree char *token = secret_new();
        db_mail_set_token(tx->db, field_int(mail, "id"), token);
    }
    json_auto_t *guests = db_guests_awaited(tx->db);
    EACH_ITEM(guest, guests)
        club_notify(tx,
                    &(Notification){field_int(guest, "member"), "invitation",
                                    .invitation = field_int(guest, "invitation"), .expires = true});
    for (Id id = 0; (id = db_running_game_after(tx->db, id));) {
        g_autoptr(Game) game = game_load(tx->db, id, error);
        if (!game)
            return false;
        club_notify_turn(tx, game);
    }
    return true;
}
