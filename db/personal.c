#include "db/personal.h"

#include "db/sql.h"

#define ISO(column) " strftime('%Y-%m-%dT%H:%M:%SZ', " column ", 'unixepoch') AS " column

static const struct {
    const char *subject, *sql;
} LISTS[] = {
    {"games", "SELECT game AS id FROM seat WHERE member = ? ORDER BY game"},
    {"results",
     "SELECT id, game, origin, kind, ending, score, place," ISO(
         "ended") " FROM result_seat JOIN result USING (ended) WHERE id = result AND member = ? ORDER BY id"},
    {"ratings", "SELECT result, kind, rating, deviation," ISO(
                    "ended") " FROM rating WHERE member = ? ORDER BY ended, result"},
    {"chat", "SELECT game, text," ISO("at") " FROM chat WHERE member = ? ORDER BY id"},
    {"notes", "SELECT game, text FROM game_note WHERE member = ? ORDER BY game"},
    {"leave",
     "SELECT days," ISO("begins") "," ISO("ends") " FROM leave WHERE member = ? ORDER BY id"},
    {"invitations",
     "SELECT id, kind, answer, outcome," ISO(
         "created") " FROM guest JOIN invitation ON id = invitation WHERE member = ? ORDER BY id"},
    {"ladders", "SELECT ladder, kind," ISO("at") " FROM ladder_step WHERE member = ? ORDER BY id"},
    {"tournaments",
     "SELECT tournament AS id, name FROM entrant JOIN tournament t ON t.id = tournament WHERE member = ? ORDER BY t.id"},
    {"score_sheets",
     "SELECT id, kind, moves FROM score_sheet WHERE keeper = ?1"
     " OR id IN (SELECT sheet FROM score_sheet_seat WHERE member = ?1) ORDER BY id"},
    {"credentials", "SELECT kind, label," ISO("created") "," ISO(
                        "expires") " FROM credential WHERE member = ? ORDER BY id"},
    {"mail_settings", "SELECT habit, receipts, confirm FROM mail_habit WHERE member = ?"},
    {"mail_sent",
     "SELECT kind, game, sent_to, state," ISO("created") " FROM mail WHERE member = ? ORDER BY id"},
    {"mail_received",
     "SELECT sender, outcome," ISO("received") " FROM inbound WHERE member = ? ORDER BY id"},
    {"journal", "SELECT deed ->> 'say' AS deed, game, reason," ISO(
                    "at") " FROM journal WHERE member = ? ORDER BY id"},
};

json_t *db_personal(Db *db, Id member)
{
    json_t *data =
        json_pack("{s:o?}", "member",
                  db_row(db,
                         "SELECT name, email, language, timezone, organiser," ISO("joined") "," ISO(
                             "signed_in") "," ISO("moved") " FROM member WHERE id = ?",
                         DB_INT(member)));
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        json_object_set_new(data, LISTS[i].subject, db_rows(db, LISTS[i].sql, DB_INT(member)));
    return data;
}
