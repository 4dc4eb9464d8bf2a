#include "daemon/club/resume.h"

#include "daemon/club/owe.h"
#include "daemon/core/secret.h"
#include "db/game_list.h"
#include "db/restore.h"

bool club_resume_from_backup(Act *act, GError **error)
{
    json_auto_t *unsent = db_tokens_end(act->db, act->now);
    EACH_ITEM(mail, unsent) {
        g_autofree char *token = secret_new();
        db_mail_set_token(act->db, field_int(mail, "id"), token);
    }
    json_auto_t *guests = db_guests_awaited(act->db);
    EACH_ITEM(guest, guests)
        club_owe(act, &(Owed){field_int(guest, "member"), "invitation",
                              .invitation = field_int(guest, "invitation"), .perishable = true});
    for (Id id = 0; (id = db_running_game_after(act->db, id));) {
        g_autoptr(Game) game = game_load(act->db, id, error);
        if (!game)
            return false;
        club_owe_turn(act, game);
    }
    return true;
}
