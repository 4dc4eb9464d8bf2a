#include "daemon/club/game_note.h"

#include "db/game_note.h"

bool club_keep_note(WriteTx *tx, const Game *game, const char *text, GError **error)
{
    g_autoptr(GString) note = g_string_new(text);
    g_string_replace(note, "\r\n", "\n", 0);
    g_strstrip(note->str);
    if (g_utf8_strlen(note->str, -1) > LONGEST_NOTE)
        return refuse(error, REFUSED_BY_RULES, "game.note_too_long", "{s:i}", "most", LONGEST_NOTE);
    db_game_note_set(tx->db, game->row.id, tx->member, note->str);
    return true;
}
