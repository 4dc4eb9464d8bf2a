/* What kind of mail came in, and which of its text the person meant. All the mail is invented. */
#include <unistd.h>

#include "daemon/mail/parse/incoming.h"
#include "tests/support/test.h"

#define TOKEN "aaaaaaaaaaaaaaaaaaaaaaa2"
#define FROM "From: Mabel <mabel@example.org>\n"
#define TO "To: play+" TOKEN "@club.example\n"
#define REPLY FROM TO "Subject: Re: Your turn\n"
#define GROUP "List-ID: <play.club.example>\nPrecedence: list\n"
#define HTML "Content-Type: text/html; charset=utf-8\n\n"
#define PARTS(type) "Content-Type: multipart/" type "; boundary=b\n\n--b\n"
#define NEXT "\n--b\n"
#define END "\n--b--\n"
#define WROTE "On Sat, 14 Mar 2026 at 19:02, turnpost <play@club.example> wrote:"
#define OUR_TEXT "Hello Mabel,\n\nIt is your turn. For example:\n\n1 M51\nswap 1 4\n"
#define RETURNED "Message-ID: <" TOKEN "@club.example>\n"

typedef struct {
    const char *mail, *expected;
} Case;

#define CHECK(cases, describe) check(cases, G_N_ELEMENTS(cases), describe)

static void check(const Case *cases, size_t count, char *(*describe)(const Incoming *))
{
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        int fd = incoming_spool_new(NULL);
        assert_true(spool_write(fd, cases[i].mail, strlen(cases[i].mail), NULL));
        g_autoptr(Incoming) mail = incoming_read_here(fd, INCOMING_RAW, NULL, NULL);
        close(fd);
        assert_non_null(mail);
        g_autofree char *found = describe(mail);
        if (g_str_equal(found, cases[i].expected))
            continue;
        print_error("%s\ngives \"%s\", not \"%s\"\n\n", cases[i].mail, found, cases[i].expected);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

/* A reply's text or the reason that it has none, and otherwise the kind in brackets. */
static char *typed_or_kind(const Incoming *mail)
{
    if (mail->kind != INCOMING_REPLY)
        return g_strdup_printf("[%s]", incoming_kind_name(mail->kind));
    g_autofree char *typed = incoming_typed(mail, OUR_TEXT);
    return g_strdup(incoming_check_readable(mail, typed, NULL) ? typed : mail->unread);
}

static char *writer(const Incoming *mail)
{
    return g_strdup_printf("%s %s", incoming_kind_name(mail->kind), mail->from);
}

static char *report(const Incoming *mail)
{
    assert_string_equal(mail->tokens[0] ? mail->tokens[0] : mail->subject, TOKEN);
    return g_strdup_printf("%s%s %s: %s", mail->permanent ? "permanent " : "",
                           incoming_kind_name(mail->kind), mail->failed_recipient,
                           mail->diagnostic);
}

static void struck_text_is_left_out(void **fixture)
{
    static const Case CASES[] = {
        {REPLY HTML "<div><s>1 M51</s></div><div>2 N51</div>", "2 N51"},
        {REPLY HTML "<STRIKE><b>1 M51</b><br>3 O51</STRIKE> 2 N51", "2 N51"},
        {REPLY HTML "2 <del>M51</del><ins>N51</ins>", "2 N51"},
        {REPLY HTML "2 N5<s>2</s>1", "2 N51"},
        {REPLY HTML "<p style='TEXT-DECORATION: underline Line-Through'>1 M51</p>2 N51", "2 N51"},
        {REPLY HTML "<span style='text-decoration-line:line-through'>1 M51</span>", ""},
        {REPLY HTML "<style>p.a, span.old {text-decoration: line-through}</style>"
                    "<span class='x old'>1 M51</span> <span class=new>2 N51</span>",
         "2 N51"},
        {REPLY HTML "<span style='text-line-through:none'>2 N51</span>", "2 N51"},
        {REPLY HTML "<ol><li><s>M51</s></li><li>N51</li></ol>", "2. N51"},
        {REPLY "\n1\u0336 \u0336M\u03365\u03361\u0336 2 N51", "2 N51"},
        {REPLY "\n~~1 M51~~\n~3 O51~ 2 N51", "2 N51"},
        {REPLY "\nsay from ~5 to ~10 points, a~b~c", "say from ~5 to ~10 points, a~b~c"},
        {REPLY PARTS("alternative") "\n1 M51\n2 N51" NEXT HTML "<s>1 M51</s><br>2 N51" END,
         "2 N51"},
        {REPLY PARTS("alternative") "\n2 N51" NEXT HTML "<s>2 N51</s>" END, ""},
        {REPLY PARTS("alternative") "\n2 N51\n\n> Hello Mabel," NEXT HTML
                                    "<s>2 N51</s><pre>" OUR_TEXT "</pre>" END,
         ""},
    };
    CHECK(CASES, typed_or_kind);
}

static void the_numbers_of_a_list_are_typed_text(void **fixture)
{
    static const Case CASES[] = {
        {REPLY HTML "<ol start=3><li>M51<li><p>N51</p><li value=6>O51</ol>",
         "3. M51\n\n4. N51\n\n6. O51"},
        {REPLY HTML "<ul><li>2 N51</ul>", "2 N51"},
        {REPLY HTML "<ol type=a><li>2 N51</ol>", "2 N51"},
        {REPLY HTML "<p class=m><![if !supportLists]><span style='mso-list:Ignore'>·<span> </span>"
                    "</span><![endif]>2 N51</p>",
         "2 N51"},
        {REPLY HTML "<!--[if mso]>1 M51<![endif]--><![if !vml]>2 N51<![endif]>", "2 N51"},
    };
    CHECK(CASES, typed_or_kind);
}

static void padding_after_a_soft_line_break_is_passed_over(void **fixture)
{
    static const Case CASES[] = {
        {REPLY "Content-Transfer-Encoding: quoted-printable\n\n2 N= \t\r\n51, 3= \n O51",
         "2 N51, 3 O51"},
    };
    CHECK(CASES, typed_or_kind);
}

static void a_move_may_stand_where_the_quote_was(void **fixture)
{
    static const Case CASES[] = {
        {REPLY "\n" WROTE "\n2 N51", "2 N51"},
        {REPLY "\n" WROTE "\n\nswap 1 4\n\nMabel", "swap 1 4\n\nMabel"},
        {REPLY "\n" WROTE "\n>\n\n2 N51", "2 N51"},
        {REPLY
         "\nOp za 14 mrt 2026 om 19:02 schreef turnpost <\nplay@club.example>:\n\nHoi!\n2 N51",
         "Hoi!\n2 N51"},
        {REPLY "\n" WROTE "\nI'd say so\n2 N51\nNo wait", "I'd say so\n2 N51\nNo wait"},
        {REPLY HTML "On Sat, 14 Mar 2026 at 19:02, turnpost &lt;play@club.example&gt; wrote:"
                    "<blockquote type=cite>2 N51</blockquote>",
         "2 N51"},
        {REPLY "\n" WROTE "\n> 1 M51", ""},
        {REPLY "\n" WROTE "\n1 M51\nswap 1 4", ""},
        {REPLY "\n" WROTE "\n" OUR_TEXT, ""},
        {REPLY "\n3 O51\n\n" WROTE "\n2 N51", "3 O51"},
        {REPLY "\n" WROTE "\n> swap 1", ""},
    };
    CHECK(CASES, typed_or_kind);
}

#define REDIRECTED                                                                                 \
    "Resent-From: play@club.example\nAuto-Submitted: auto-generated\n"                             \
    "X-MS-Exchange-Inbox-Rules-Loop: play@club.example\n"

static void a_person_is_heard_through_a_group_and_a_program_is_not(void **fixture)
{
    static const Case CASES[] = {
        {REPLY GROUP "\n2 N51", "2 N51"},
        {REPLY GROUP "\nWhat do I do now?", "What do I do now?"},
        {REPLY "List-Id: <play.club.example>\nPrecedence: bulk\n\n2 N51", "2 N51"},
        {REPLY "Auto-Submitted: auto-forwarded\n\n2 N51", "2 N51"},
        {REPLY "List-Unsubscribe: <mailto:off@relay.example>\n\n2 N51", "2 N51"},
        {REPLY REDIRECTED "\n2 N51", "2 N51"},
        {REPLY GROUP "\n2 N51\n\n____________\nPlay mailing list -- play@club.example\n"
                     "To unsubscribe send an email to play-leave@club.example",
         "2 N51"},
        {REPLY GROUP "\n2 N51\n\nYou received this message because you are subscribed to the\n"
                     "group \"play\".",
         "2 N51"},
        {REPLY GROUP "Auto-Submitted: auto-replied\n\n2 N51", "[auto-reply]"},
        {REPLY "Auto-Submitted: auto-forwarded\nAuto-Submitted: auto-replied\n\n2 N51",
         "[auto-reply]"},
        {REPLY "Auto-Submitted: auto-generated\n\n2 N51", "[auto-reply]"},
        {REPLY REDIRECTED "\nBack on Monday.", "[auto-reply]"},
        {REPLY "Precedence: bulk\n\n2 N51", "[auto-reply]"},
        {REPLY GROUP "\nI am out of the office until Monday.", "[auto-reply]"},
        {FROM TO GROUP "Subject: [play] Automatic reply: Your turn\n\n2 N51", "[auto-reply]"},
        {FROM GROUP "Subject: Our spring sale\n\nAll must go.", "[auto-reply]"},
        {REPLY GROUP "X-Turnpost-Kind: turn\n\n1 M51", "[auto-reply]"},
        {"From: play@club.example\nTo: mabel@example.org\nReply-To: play+" TOKEN
         "@club.example\n" GROUP "\n1 M51",
         "[auto-reply]"},
    };
    CHECK(CASES, typed_or_kind);
}

#define VIA "From: \"'Mabel' via Play\" <play@club.example>\n" TO
#define BACK_TO_HER "Reply-To: Mabel <mabel@example.org>\n"

static void the_writer_is_found_behind_a_rewritten_from(void **fixture)
{
    static const Case CASES[] = {
        {VIA "X-Original-From: Mabel <mabel@example.org>\n\n2 N51", "reply mabel@example.org"},
        {VIA "X-Original-Sender: mabel@example.org\nReply-To: play@club.example\n\n2 N51",
         "reply mabel@example.org"},
        {VIA BACK_TO_HER "\n2 N51", "reply mabel@example.org"},
        {"From: \"Mabel at mabel@example.org\" <noreply@club.example>\n" TO BACK_TO_HER "\n2 N51",
         "reply mabel@example.org"},
        {"From: Mabel <no-reply@relay.example>\n" TO BACK_TO_HER "\n2 N51",
         "reply no-reply@relay.example"},
        {VIA "\n2 N51", "reply play@club.example"},
        {REPLY "Reply-To: bram@example.org\n\n2 N51", "reply mabel@example.org"},
        {"From: \"mabel@example.org\" <mabel@example.org>\nReply-To: bram@example.org\n\n2 N51",
         "reply mabel@example.org"},
        {"From: Mabel at home <mabel@example.org>\nReply-To: bram@example.org\n\n2 N51",
         "reply mabel@example.org"},
        {"From: Desk <noreply@example.org>\n" TO BACK_TO_HER "\nWe have your request.",
         "auto-reply noreply@example.org"},
    };
    CHECK(CASES, writer);
}

static void an_emoji_reaction_is_no_reply(void **fixture)
{
    static const Case CASES[] = {
        {REPLY PARTS("alternative") "\n👍" NEXT
                                    "Content-Type: text/vnd.google.email-reaction+json\n\n"
                                    "{\"emoji\": \"👍\", \"version\": 1}" END,
         "[reaction]"},
        {REPLY "\n💖\n\nMabel reacted via Gmail\n<https://mail.example/>", "[reaction]"},
        {REPLY "\n🎉\n\nMabel heeft gereageerd via Gmail\n<https://x.example/?c=emojireactionemail>",
         "[reaction]"},
        {REPLY "\n[like]  Mabel reacted to your message:\n________\nFrom: x", "[reaction]"},
        {REPLY "\n[heart] Mabel hat auf Ihre Nachricht reagiert:", "[reaction]"},
        {REPLY HTML "<img alt=like> Mabel heeft gereageerd op uw bericht:", "[reaction]"},
        {REPLY "Content-Disposition: reaction\n\n👍", "[reaction]"},
        {REPLY "\n👍\n2 N51", "👍\n2 N51"},
        {REPLY "\n2 N51\n\n> [like] Mabel reacted to your message:", "2 N51"},
        {REPLY "\nsay Bram reacted to your message:", "say Bram reacted to your message:"},
    };
    CHECK(CASES, typed_or_kind);
}

static void a_mail_without_text_names_the_part_that_cannot_be_read(void **fixture)
{
    static const Case CASES[] = {
        {REPLY "Content-Type: application/ms-tnef\n\nx", "incoming.winmail"},
        {REPLY PARTS("mixed") "\n2 N51" NEXT "Content-Type: application/ms-tnef\n\nx" END, "2 N51"},
        {REPLY "Content-Type: application/x-pkcs7-mime\n\nx", "incoming.signed"},
        {REPLY "Content-Type: application/pkcs7-mime; smime-type=enveloped-data\n\nx",
         "incoming.encrypted"},
        {REPLY PARTS("encrypted") "Content-Type: application/pgp-encrypted\n\nVersion: 1" END,
         "incoming.encrypted"},
        {REPLY "\n-----BEGIN PGP MESSAGE-----\n\nhQ2 N51", "incoming.encrypted"},
        {REPLY "Content-Type: image/jpeg\n\nx", "incoming.only_a_picture"},
        {REPLY "Content-Type: application/pdf\n\nx", "incoming.only_a_file"},
        {REPLY PARTS("related") "\n> Hello Mabel," NEXT "Content-Type: image/png\n\nx" END, ""},
    };
    CHECK(CASES, typed_or_kind);
}

static void a_bounce_in_any_layout_gives_its_codes_and_words(void **fixture)
{
    static const Case CASES[] = {
        {"From: MAILER-DAEMON@mx.example\nSubject: failure notice\n\n"
         "Hi. This is the qmail-send program at mx.example.\n\n<mabel@example.org>:\n"
         "Sorry, no mailbox here by that name. (#5.1.1)\n\n" RETURNED,
         "permanent bounce mabel@example.org: 5.1.1 Sorry, no mailbox here by that name. (#5.1.1)"},
        {"From: Mail Delivery System <mds@mx.example>\nX-Failed-Recipients: mabel@example.org\n\n"
         "  mabel@example.org\n    host mx.example.org [192.0.2.554]\n"
         "    SMTP error from remote mail server after end of data:\n"
         "    550-5.7.26 The sender is not authenticated,\n    550 5.7.26 by SPF\n\n" RETURNED,
         "permanent bounce mabel@example.org: 550 5.7.26 The sender is not authenticated, "
         "550 5.7.26 by SPF"},
        {"From: System Administrator <admin@example.org>\nSubject: Undeliverable: Your turn\n\n"
         "Your message did not reach the following recipient(s):\n\nmabel@example.org\n"
         "    The recipient name is not recognized\n\n" RETURNED,
         "permanent bounce mabel@example.org: The recipient name is not recognized"},
        {"From: postmaster@example.org\nSubject: Onbestelbaar: Jouw beurt\n" HTML
         "<p>Je bericht aan mabel@example.org kan niet worden bezorgd.</p>"
         "<p>Remote Server returned '554 5.2.2 mailbox full'</p>"
         "<pre>Message-ID: &lt;" TOKEN "@club.example&gt;</pre>",
         "permanent bounce mabel@example.org: 554 5.2.2 mailbox full'"},
        {"From: no-reply@provider.example\nSubject: Your message\n\n"
         "We were unable to deliver to mabel@example.org.\n"
         "452 4.2.2 Over quota\n\n" RETURNED,
         "bounce mabel@example.org: 452 4.2.2 Over quota"},
        {"From: filter@example.org\nSubject: Notice\n" PARTS(
             "mixed") "\n"
                      "mabel@example.org: 554 Blocked by a list" NEXT
                      "Content-Type: message/rfc822\n\n" RETURNED "\nHello Mabel," END,
         "permanent bounce mabel@example.org: 554 Blocked by a list"},
        {"From: MAILER-DAEMON@mx.example\n" PARTS(
             "report") "\n550 5.7.1 Sender refused" NEXT
                       "Content-Type: message/delivery-status\n\nFinal-Recipient: rfc822; mabel@example.org\n"
                       "Action: failed\nStatus: 5.0.0" NEXT
                       "Content-Type: text/rfc822-headers\n\n" RETURNED END,
         "permanent bounce mabel@example.org: 550 5.7.1 Sender refused"},
        {"From: postmaster@example.org\nSubject: Delayed mail\n\n"
         "This is only a warning about mabel@example.org.\n421 4.4.1 No answer\n\n" RETURNED,
         "delay mabel@example.org: 421 4.4.1 No answer"},
        {"From: MAILER-DAEMON@mx.example\n\nFailed for mabel@example.org.\n\n" RETURNED
         "\nHello Mabel,\nBram says: 550 5.1.1 user unknown",
         "bounce mabel@example.org: Failed for mabel@example.org."},
        {"From: MAILER-DAEMON@mx.example\nSubject: Delivery status notification: warning\n\n"
         "One message is delayed:\n\nmabel@example.org: no route\n\n--- Copy ---\n" RETURNED,
         "delay mabel@example.org: mabel@example.org: no route"},
        {"From: MAILER-DAEMON@mx.example\n\nA permanent error for:\n\n<mabel@example.org>\n\n"
         "Reason:\nretried for too long\n\n--- Headers ---\n" RETURNED,
         "permanent bounce mabel@example.org: <mabel@example.org> Reason: retried for too long"},
        {"From: post_master@mx.example\nSubject: Re: Your turn\nIn-Reply-To: <" TOKEN "@x>\n\n"
         "  MAIL FROM: play@club.example\n  Subject: Your turn against 452 Club\n"
         "  RCPT TO: mabel@example.org\n\n550 - no such user",
         "permanent bounce mabel@example.org: 550 no such user"},
        {"From: postmaster@mx.example\nSubject: Returned mail\n\n"
         "mabel@example.org [User unknown]\n\n" RETURNED,
         "permanent bounce mabel@example.org: mabel@example.org [User unknown]"},
        {"From: MAILER-DAEMON@mx.example\n" PARTS(
             "report") "\nSee below." NEXT
                       "Content-Type: message/delivery-status\n\nFinal-Recipient: rfc822; mabel@example.org\n"
                       "Action: failed\nStatus: 5.0.0 (no mailbox)" NEXT "\n" RETURNED END,
         "permanent bounce mabel@example.org: 5.0.0 (no mailbox)"},
    };
    CHECK(CASES, report);
}

static void what_only_sounds_like_a_bounce_is_none(void **fixture)
{
    static const Case CASES[] = {
        {REPLY "\nMy mail was undeliverable: 550 5.1.1 user unknown", "reply mabel@example.org"},
        {FROM TO "Subject: Fwd: Undeliverable\n\n550 5.1.1 user unknown\n" RETURNED,
         "reply mabel@example.org"},
        {"From: postmaster@example.org\n" TO "Subject: Re: Your turn\n\n2 N51\n"
         "say my first try could not be delivered, 550 they said",
         "reply postmaster@example.org"},
        {"From: no-reply@example.org\nAuto-Submitted: auto-replied\n" TO
         "\nThanks!\n550 Main Street",
         "auto-reply no-reply@example.org"},
    };
    CHECK(CASES, writer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(struck_text_is_left_out),
        cmocka_unit_test(the_numbers_of_a_list_are_typed_text),
        cmocka_unit_test(padding_after_a_soft_line_break_is_passed_over),
        cmocka_unit_test(a_move_may_stand_where_the_quote_was),
        cmocka_unit_test(a_person_is_heard_through_a_group_and_a_program_is_not),
        cmocka_unit_test(the_writer_is_found_behind_a_rewritten_from),
        cmocka_unit_test(an_emoji_reaction_is_no_reply),
        cmocka_unit_test(a_mail_without_text_names_the_part_that_cannot_be_read),
        cmocka_unit_test(a_bounce_in_any_layout_gives_its_codes_and_words),
        cmocka_unit_test(what_only_sounds_like_a_bounce_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
