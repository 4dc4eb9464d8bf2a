#include "daemon/club/feedback.h"

#include "daemon/base/input.h"
#include "daemon/club/desk.h"
#include "db/feedback.h"
#include "db/note.h"

enum { LONGEST_QUESTION = 300, LONGEST_FEEDBACK = 4000 };

bool club_feedback_configure(WriteTx *tx, const char *after, const char *question, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    bool off = g_str_equal(after, "none");
    if (!off && !g_str_equal(after, FEEDBACK_ALL) && !game_kind_find(after, NULL))
        return refuse(error, REFUSED_UNREADABLE, "feedback.after", NULL);
    g_autofree char *line = input_line(question);
    if (g_utf8_strlen(line, -1) > LONGEST_QUESTION)
        return refuse(error, REFUSED_BY_RULES, "feedback.long_question", "{s:i}", "most",
                      LONGEST_QUESTION);
    db_note_set(tx->db, FEEDBACK_AFTER_NOTE, off ? NULL : after);
    db_note_set(tx->db, FEEDBACK_QUESTION_NOTE, *line ? line : NULL);
    club_journal(tx, phrase(off ? "feedback.switched_off" : "feedback.switched_on", NULL), 0, "");
    return true;
}

void club_feedback_ask(WriteTx *tx, const GameRow *game)
{
    g_autofree char *after = db_note(tx->db, FEEDBACK_AFTER_NOTE);
    if (!after || game->ending == ENDING_VOID ||
        !(g_str_equal(after, FEEDBACK_ALL) || g_str_equal(after, game->kind)))
        return;
    g_autofree char *question = db_note(tx->db, FEEDBACK_QUESTION_NOTE);
    db_feedback_ask(tx->db, game->id, question ? question : "");
}

bool club_feedback_is_asked(WriteTx *tx, const Game *game)
{
    json_auto_t *asked = db_feedback_of(tx->db, game->row.id, tx->member);
    return asked != NULL;
}

bool club_feedback_answer(WriteTx *tx, const Game *game, const char *text, GError **error)
{
    if (!club_feedback_is_asked(tx, game))
        return refuse(error, REFUSED_BY_RULES, "feedback.not_asked", NULL);
    g_autofree char *line = input_line(text);
    if (g_utf8_strlen(line, -1) > LONGEST_FEEDBACK)
        return refuse(error, REFUSED_BY_RULES, "feedback.long_answer", "{s:i}", "most",
                      LONGEST_FEEDBACK);
    db_feedback_set(tx->db, game->row.id, tx->member, line, tx->now);
    return true;
}
