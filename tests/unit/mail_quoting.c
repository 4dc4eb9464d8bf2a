/* Quotes a mail of ours in random ways, types something somewhere, and expects exactly that back.
 */
#include "daemon/mail/parse/html.h"
#include "daemon/mail/parse/plain.h"
#include "daemon/mail/parse/typed.h"
#include "tests/support/test.h"

enum { ROUNDS = 600 };

/* Everything that must never be heard because it was quoted. */
static const char *const PARAGRAPHS[] = {
    "Hello Zoë,",
    "That move was not played: yellow cross does not suit the row on O50. You wrote:",
    "3 O50\nsay here goes",
    "Did you mean one of these? Copy it into your reply:",
    "2 O50\norange star O50, purple star P50",
    "Bram says: if I were you I would swap 1 4 or resign or say stop, but not 2 O50",
    "     L   M   N   O\n49   .   .   .   .\n50   .   Rs  Bs  .",
    "Your hand: 1 red circle, 2 orange star, 3 yellow cross, 4 green square, 5 blue circle",
    "Reply with your move. For example:",
    "1 M51, 4 N51\nswap 1 4\nsay good luck\nresign",
    "You have until Tuesday 17 March, 19:02.\nhttps://club.example.org/games/17",
};
enum { PARAGRAPH_COUNT = G_N_ELEMENTS(PARAGRAPHS) };

static const char *const TYPED[] = {
    "",
    "6 L50",
    "red circle M51",
    "1 4 2",
    "say Nice one, Bram!\n5 N51",
    "2 O50",
    "1 M51, 4 N51",
    "swap 1 4",
    "resign",
    "swap 1 4\nsay good luck",
    "3 O50",
    "orange star O50, purple star P50",
};

static const char *const OPENINGS[] = {
    "",
    "On Sat, 14 Mar 2026 at 19:02, Lindehof Games Club <\ngames@club.example.org> wrote:\n",
    "2026. márc. 14., Szo 19:02 időpontban games@club.example.org ezt írta:\n",
    "Från: Lindehof <games@club.example.org>\nSkickat: den 14 mars 2026 19:02\nÄmne: Your turn\n",
    "-----Original Message-----\n",
};

typedef enum { MARKED, OVERFLOWING, UNMARKED, RUN_TOGETHER, BLOCKQUOTE, BARE_HTML, STYLES } Style;

typedef struct {
    Style style;
    int width;    /* at which lines are wrapped again */
    bool reflows; /* a paragraph's own line breaks are lost */
    int place;    /* the paragraph before which the member types; -1 is on top */
    const char *opening, *typed;
} Reply;

static void append_line(GString *body, const Reply *reply, const char *line, bool quoted)
{
    g_autofree char *escaped = g_markup_escape_text(line, -1);
    if (reply->style == BLOCKQUOTE && quoted)
        g_string_append_printf(body, "<blockquote>%s<br></blockquote>", escaped);
    else if (reply->style >= BLOCKQUOTE)
        g_string_append_printf(body, "<div>%s<br></div>", escaped);
    else if (reply->style == RUN_TOGETHER && quoted)
        g_string_append(body, line);
    else
        g_string_append_printf(body, "%s%s\n", quoted && reply->style < UNMARKED ? "> " : "", line);
}

static void append_own(GString *body, const Reply *reply, const char *text)
{
    if (reply->style == RUN_TOGETHER)
        g_string_append_c(body, '\n');
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        append_line(body, reply, *line, false);
}

static void append_wrapped(GString *body, const Reply *reply, char *line)
{
    for (bool marked = true; line; marked = reply->style != OVERFLOWING) {
        char *cut = (int)strlen(line) > reply->width ? memrchr(line, ' ', reply->width) : NULL;
        if (cut)
            *cut++ = '\0';
        append_line(body, reply, line, marked);
        line = cut;
    }
}

static void append_quoted(GString *body, const Reply *reply, const char *paragraph)
{
    g_autofree char *text = g_strdelimit(g_strdup(paragraph), "\n", reply->reflows ? ' ' : '\n');
    for (char *rest = text; rest;)
        append_wrapped(body, reply, strsep(&rest, "\n"));
    append_line(body, reply, "", true);
}

static char *write_reply(const Reply *reply)
{
    GString *body = g_string_new(NULL);
    for (int i = -1; i <= PARAGRAPH_COUNT; i++) {
        if (i == reply->place)
            append_own(body, reply, reply->typed);
        if (i == -1)
            append_own(body, reply, reply->opening);
        else if (i < PARAGRAPH_COUNT)
            append_quoted(body, reply, PARAGRAPHS[i]);
    }
    return g_string_free(body, false);
}

static Reply random_reply(GRand *random)
{
    Reply reply;
    reply.style = (Style)g_rand_int_range(random, 0, STYLES);
    reply.width = g_rand_int_range(random, 30, 100);
    reply.reflows = g_rand_boolean(random);
    reply.place = g_rand_int_range(random, 0, PARAGRAPH_COUNT + 1);
    reply.place = reply.place ? reply.place : -1;
    reply.opening = OPENINGS[g_rand_int_range(random, 0, G_N_ELEMENTS(OPENINGS))];
    reply.typed = TYPED[g_rand_int_range(random, 0, G_N_ELEMENTS(TYPED))];
    return reply;
}

static char *typed_in(const char *body, bool is_html, const char *our_text)
{
    g_autoptr(GString) marked = g_string_new(NULL);
    if (is_html)
        html_mark(marked, body);
    else
        plain_mark(marked, body, PLAIN_FIXED);
    return typed_in_bodies(is_html ? "" : marked->str, is_html ? marked->str : "", our_text);
}

static char *our_mail(void)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < PARAGRAPH_COUNT; i++)
        g_string_append_printf(text, "%s\n\n", PARAGRAPHS[i]);
    return g_string_free(text, false);
}

static void what_was_typed_comes_out_and_nothing_that_was_quoted(void **fixture)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    g_autofree char *our_text = our_mail();
    for (int round = 0; round < ROUNDS; round++) {
        Reply reply = random_reply(random);
        g_autofree char *body = write_reply(&reply);
        g_autofree char *typed = typed_in(body, reply.style >= BLOCKQUOTE, our_text);
        if (!g_str_equal(typed, reply.typed))
            fail_msg("round %d heard \"%s\", not \"%s\", in:\n%s", round, typed, reply.typed, body);
    }
}

static void a_quote_of_another_mail_of_ours_gives_nothing(void **fixture)
{
    g_autofree char *whole = our_mail();
    g_autofree char *without_refusal =
        g_strconcat("Hello Zoë,\n", strstr(whole, "Bram says"), NULL);
    const char *others[] = {without_refusal, "Hello Zoë,\n\nBram invites you.\n", "Hallo Wim,", ""};
    for (int i = 0; i < STYLES * (int)G_N_ELEMENTS(others); i++) {
        Style style = (Style)(i % STYLES);
        const char *other = others[i / STYLES];
        Reply reply = {style, 100, .place = -1, .opening = OPENINGS[1], .typed = ""};
        g_autofree char *body = write_reply(&reply);
        g_autofree char *typed = typed_in(body, style >= BLOCKQUOTE, other);
        if (*typed)
            fail_msg("heard \"%s\" in:\n%s\ntaken for a reply to:\n%s", typed, body, other);
    }
}

static json_t *phrases_for(const char *name)
{
    g_autofree char *path = test_source_path("tests/mail/phrases.json");
    json_auto_t *all = json_load_file(path, 0, NULL);
    assert_true(json_array_size(json_object_get(all, name)) > 10);
    return json_incref(json_object_get(all, name));
}

static void assert_heard(const Reply *reply, const char *expected)
{
    g_autofree char *our_text = our_mail(), *body = write_reply(reply);
    g_autofree char *knowing = typed_in(body, false, our_text);
    g_autofree char *guessing = typed_in(body, false, NULL);
    assert_string_equal(knowing, expected);
    assert_string_equal(guessing, expected);
}

static void openings_in_many_languages_are_left_out(void **fixture)
{
    json_auto_t *openings = phrases_for("openings");
    EACH_ITEM(item, openings) {
        const char *opening = json_string_value(item);
        assert_heard(&(Reply){MARKED, 100, false, -1, opening, "2 O50"}, "2 O50");
        assert_heard(&(Reply){UNMARKED, 100, false, -1, opening, "2 O50"}, "2 O50");
        assert_heard(&(Reply){MARKED, 100, false, PARAGRAPH_COUNT, opening, "2 O50"}, "2 O50");
    }
}

static void taglines_in_many_languages_are_left_out(void **fixture)
{
    json_auto_t *taglines = phrases_for("taglines");
    EACH_ITEM(item, taglines) {
        g_autofree char *top = g_strconcat("2 O50\n\n", json_string_value(item), NULL);
        assert_heard(&(Reply){MARKED, 100, false, -1, OPENINGS[1], top}, "2 O50");
    }
}

static void typing_that_looks_like_a_programs_work_is_kept(void **fixture)
{
    json_auto_t *texts = phrases_for("typed");
    EACH_ITEM(item, texts) {
        const char *typed = json_string_value(item);
        assert_heard(&(Reply){MARKED, 100, false, -1, OPENINGS[1], typed}, typed);
        assert_heard(&(Reply){UNMARKED, 100, false, -1, OPENINGS[3], typed}, typed);
        assert_heard(&(Reply){MARKED, 100, false, PARAGRAPH_COUNT, OPENINGS[1], typed}, typed);
    }
}

static void any_line_that_we_offer_can_be_pasted(void **fixture)
{
    const char *offer = "swap red circle, orange star, yellow cross and green square";
    g_autofree char *our_text =
        g_strdup_printf("Hello Zoë,\n\nDid you mean this?\n\n- %s\n", offer);
    g_autofree char *typed = typed_in(offer, false, our_text);
    assert_string_equal(typed, offer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_typed_comes_out_and_nothing_that_was_quoted),
        cmocka_unit_test(a_quote_of_another_mail_of_ours_gives_nothing),
        cmocka_unit_test(openings_in_many_languages_are_left_out),
        cmocka_unit_test(taglines_in_many_languages_are_left_out),
        cmocka_unit_test(typing_that_looks_like_a_programs_work_is_kept),
        cmocka_unit_test(any_line_that_we_offer_can_be_pasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
