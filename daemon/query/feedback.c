#include "daemon/query/feedback.h"

#include "daemon/model/variant.h"
#include "daemon/query/desk.h"
#include "db/feedback.h"
#include "db/note.h"

enum { ANSWERS_A_PAGE = 50 };

static void word_question(json_t *row)
{
    if (g_strcmp0(field_text(row, "question"), "") == 0)
        json_object_set_new(row, "question", phrase("feedback.question", NULL));
}

json_t *query_own_feedback(ReadTx *tx, Id game)
{
    json_t *own = db_feedback_of(tx->db, game, tx->asker);
    word_question(own);
    return own;
}

static json_t *usual_variants(void)
{
    json_t *usual = json_object();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        json_object_set_new(usual, (*kind)->name, json_pack("s?", variant_of(*kind, NULL)));
    return usual;
}

static json_t *in_words(json_t *rows)
{
    EACH_ITEM(row, rows) {
        const GameKind *kind = game_kind_find(field_text(row, "kind"), NULL);
        const char *variant = field_text(row, "variant");
        json_object_update_new(row, json_pack("{s:o?, s:o?, s:b}", "title",
                                              kind ? game_kind_title(kind) : NULL, "variant_name",
                                              kind && variant ? variant_label(kind, variant) : NULL,
                                              "bots", field_int(row, "bots") != 0));
        word_question(row);
    }
    return rows;
}

json_t *query_feedback_desk(ReadTx *tx, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    g_autofree char *after = db_note(tx->db, FEEDBACK_AFTER_NOTE);
    g_autofree char *question = db_note(tx->db, FEEDBACK_QUESTION_NOTE);
    json_auto_t *usual = usual_variants();
    return json_pack("{s:s, s:s, s:o, s:o}", "after", after ? after : "none", "question",
                     question ? question : "", "default_question",
                     phrase("feedback.question", NULL), "figures",
                     in_words(db_variant_figures(tx->db, usual)));
}

json_t *query_feedback_answers(ReadTx *tx, Id before, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_auto_t *usual = usual_variants();
    json_t *answers = in_words(db_feedback_answers(tx->db, usual, before, ANSWERS_A_PAGE + 1));
    bool more = json_array_remove(answers, ANSWERS_A_PAGE) == 0;
    json_t *last = json_array_get(answers, ANSWERS_A_PAGE - 1);
    return json_pack("{s:o, s:O?}", "answers", answers, "next",
                     more ? json_object_get(last, "id") : NULL);
}
