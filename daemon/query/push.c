#include "daemon/query/push.h"

#include "daemon/base/push_crypto.h"
#include "daemon/base/secret.h"
#include "daemon/base/words.h"
#include "daemon/model/member.h"
#include "daemon/query/bot_names.h"
#include "db/game.h"
#include "db/invitation.h"
#include "db/note.h"
#include "db/push.h"

enum { LONGEST_TITLE = 80 };

char *query_push_key(ReadTx *tx)
{
    return db_note(tx->db, NOTE_PUSH_KEY);
}

json_t *query_push_settings(ReadTx *tx, const char *secret)
{
    g_autofree char *private_key = query_push_key(tx), *hash = secret_hash(secret);
    g_autofree char *public_key = push_public_key(private_key);
    return json_pack("{s:s?, s:i, s:o}", "public_key", public_key, "mail_after",
                     db_push_mail_after(tx->db, tx->asker), "devices",
                     db_push_devices(tx->db, tx->asker, hash, tx->now));
}

Id query_push_unseen(ReadTx *tx, Id game, Id invitation)
{
    return db_mail_postponed_about(tx->db, tx->asker, game, invitation, tx->now);
}

json_t *query_push_due(ReadTx *tx)
{
    return db_push_next(tx->db, tx->now);
}

static json_t *name_of(ReadTx *tx, Id id)
{
    g_autoptr(Member) member = db_member(tx->db, id);
    return json_string(member ? member->name : "");
}

static json_t *game_phrase(ReadTx *tx, const json_t *push)
{
    Id member = field_int(push, "member");
    g_auto(GameRow) game = {0};
    if (!db_game(tx->db, field_int(push, "game"), &game) || game.ending ||
        game.turn != field_int(push, "turn") || game.seat[game.on_turn - 1].member != member)
        return NULL;
    json_t *opponents = json_array();
    for (int i = 0; i < game.seats; i++)
        if (game.seat[i].member != member)
            json_array_append_new(opponents, name_of(tx, game.seat[i].member));
    bool reminder = g_str_equal(field_text(push, "kind"), "reminder");
    return json_pack("{s:s, s:o, s:I}", "say", reminder ? "push.reminder" : "push.turn",
                     "opponents", opponents, "id", (json_int_t)game.id);
}

static json_t *invitation_phrase(ReadTx *tx, const json_t *push)
{
    g_autoptr(Invitation) invitation = db_invitation(tx->db, field_int(push, "invitation"));
    const Guest *guest = invitation && invitation->status == INVITATION_OPEN
                             ? invitation_guest(invitation, field_int(push, "member"))
                             : NULL;
    if (!guest || guest->answer != GUEST_SILENT)
        return NULL;
    return json_pack("{s:s, s:o}", "say", "push.invitation", "host", name_of(tx, invitation->host));
}

json_t *query_push_message(ReadTx *tx, const json_t *push)
{
    Id game = field_int(push, "game"), id = game ? game : field_int(push, "invitation");
    g_autoptr(Member) member = db_member(tx->db, field_int(push, "member"));
    json_auto_t *phrase = game ? game_phrase(tx, push) : invitation_phrase(tx, push);
    if (!member || !phrase)
        return NULL;
    Locale locale = member_locale(tx->club, member);
    const char *club = tx->club->settings->club.name;
    g_autofree char *title = g_utf8_substring(club, 0, MIN(g_utf8_strlen(club, -1), LONGEST_TITLE));
    query_name_bots(tx, locale.language, phrase);
    g_autofree char *body = words_say(&locale, phrase);
    return json_pack("{s:s, s:s, s:o, s:o, s:s}", "title", title, "body", body, "path",
                     json_sprintf("/%s/%" G_GINT64_FORMAT, game ? "games" : "invitations", id),
                     "tag", json_sprintf("%c%015" G_GINT64_FORMAT, game ? 'g' : 'i', id),
                     "language", language_code(locale.language));
}
