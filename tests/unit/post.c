/* The parts of daemon/mail/transport that need no server. tests/e2e/test_post_*.py have the rest.
 */
#include "daemon/mail/transport/maildir.h"
#include "daemon/mail/transport/mime_mail.h"
#include "daemon/mail/transport/server.h"

#include "tests/support/test.h"

#include <glib/gstdio.h>

static const MimeMail TURN = {
    .from_name = "De Spelclub",
    .from = "club@club.test",
    .to_name = "Zoë, de Jong",
    .to = "zoe@club.test",
    .reply_to = "club+ToKeN@club.test",
    .subject = "Qwirkle: jouw zet, Zoë",
    .message_id = "abc@club.test",
    .kind = "turn",
    .game = 12,
    .turn = 3,
    .language = "nl",
    .date = 1800000000,
    .text = "Hoi Zoë,\n.\n-- \nde club\n",
    .html = "<img src=\"cid:table\"><img src='cid:table2'>\n",
};

static void assert_field(json_t *letter, const char *name, const char *expected)
{
    assert_non_null(json_string_value(json_object_get(letter, name)));
    assert_string_equal(json_string_value(json_object_get(letter, name)), expected);
}

static void a_letter_reads_back_with_its_pictures_inside(void **fixture)
{
    g_autoptr(GBytes) one = g_bytes_new_static("\x89PNG\r\n\0", 7);
    g_autoptr(GBytes) two = g_bytes_new_static("two", 3);
    MimeMail letter = TURN;
    letter.files = (MimeFile[]){{"Zoë.txt", "text/plain", NULL, two},
                                {"a.png", "image/png", "table", one},
                                {"b.png", "image/png", "table2", two}};
    letter.file_count = 3;
    g_autoptr(GBytes) mime = mime_mail_write(&letter);
    json_auto_t *read = mime_mail_read(mime);

    assert_field(read, "to", TURN.to);
    assert_field(read, "to_name", TURN.to_name);
    assert_field(read, "reply_to", TURN.reply_to);
    assert_field(read, "subject", TURN.subject);
    assert_field(read, "message_id", TURN.message_id);
    assert_field(read, "kind", "turn");
    assert_field(read, "text", TURN.text);
    assert_field(read, "html",
                 "<img src=\"data:image/png;base64,iVBORw0KAA==\">"
                 "<img src='data:image/png;base64,dHdv'>\n");
    assert_int_equal(json_integer_value(json_object_get(read, "game")), 12);
    assert_int_equal(json_integer_value(json_object_get(read, "date")), TURN.date);
}

static void what_a_letter_lacks_reads_back_as_null(void **fixture)
{
    MimeMail letter = {.from = "a@club.test", .to = "b@club.test", .text = "x"};
    g_autoptr(GBytes) mime = mime_mail_write(&letter);
    json_auto_t *read = mime_mail_read(mime);
    const char *absent[] = {"to_name", "reply_to", "game", "html"};
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++)
        assert_true(json_is_null(json_object_get(read, absent[i])));

    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    assert_null(mime_mail_read(nothing));
}

static void *write_and_read(void *unused)
{
    int right = 0;
    for (int i = 0; i < 20; i++) {
        g_autoptr(GBytes) mime = mime_mail_write(&TURN);
        json_auto_t *read = mime_mail_read(mime);
        right += g_strcmp0(json_string_value(json_object_get(read, "text")), TURN.text) == 0;
    }
    return GINT_TO_POINTER(right);
}

static void threads_can_write_the_very_first_letters_at_once(void **fixture)
{
    GThread *threads[4];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("letters", write_and_read, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        assert_int_equal(GPOINTER_TO_INT(g_thread_join(threads[i])), 20);
}

/* Fails if a folder holds anything. */
static void remove_in(const char *folder, const char *const *names)
{
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        assert_int_equal(g_remove(path), 0);
    }
}

static void a_mail_written_twice_is_in_the_maildir_once(void **fixture)
{
    g_autofree char *folder = g_dir_make_tmp("turnpost-XXXXXX", NULL);
    g_autofree char *maildir = g_build_filename(folder, "box", NULL);
    g_autoptr(GBytes) first = g_bytes_new_static("first try", 9);
    g_autoptr(GBytes) second = g_bytes_new_static("second", 6);
    assert_true(maildir_write(maildir, "../a:b", first, NULL));
    assert_true(maildir_write(maildir, "../a:b", second, NULL));

    g_autofree char *path = g_build_filename(maildir, "new", "_._a_b", NULL);
    g_autofree char *stored = NULL;
    assert_true(g_file_get_contents(path, &stored, NULL, NULL));
    assert_string_equal(stored, "second");

    g_autoptr(GError) error = NULL;
    assert_false(maildir_write(path, "a", first, &error));
    assert_non_null(strstr(error->message, "Not a directory"));
    remove_in(folder,
              (const char *[]){"box/new/_._a_b", "box/new", "box/tmp", "box/cur", "box", "", NULL});
}

static void assert_tls(const char *url, const char *ca_file, bool required, bool verified)
{
    MailTls tls = mail_server_tls(&(MailServer){.url = url, .ca_file = ca_file});
    if (tls.required != required || tls.verified != verified)
        fail_msg("%s: required %d, verified %d", url, tls.required, tls.verified);
}

static void only_loopback_goes_without_verified_tls(void **fixture)
{
    const char *loopback[] = {"smtp://127.0.0.1:2525", "smtps://127.8.9.1", "imap://[::1]:143/Club",
                              "smtp://LocalHost"};
    for (size_t i = 0; i < G_N_ELEMENTS(loopback); i++) {
        assert_tls(loopback[i], NULL, false, false);
        assert_tls(loopback[i], "", false, false);
        assert_tls(loopback[i], "ca.pem", false, true);
    }
    const char *remote[] = {"smtp://mail.example.org",
                            "imap://192.0.2.1",
                            "smtp://[2001:db8::1]",
                            "smtp://127.0.0.1.example.org",
                            "smtp://localhost.example.org",
                            "smtp://127.0.0.1@example.org",
                            "imap://example.org/127.0.0.1",
                            "smtp://0.0.0.0",
                            "nonsense"};
    for (size_t i = 0; i < G_N_ELEMENTS(remote); i++) {
        assert_tls(remote[i], NULL, true, true);
        assert_tls(remote[i], "ca.pem", true, true);
    }
}

static void assert_bad_url(MailProtocol protocol, const char *url, const char *cause)
{
    g_autoptr(GError) error = NULL;
    assert_false(mail_server_check_url(protocol, url, &error));
    if (!strstr(error->message, cause) || strstr(error->message, "hunter2"))
        fail_msg("%s: %s", url, error->message);
}

static void a_bad_url_is_explained_without_its_password(void **fixture)
{
    assert_true(mail_server_check_url(MAIL_SMTP, "smtp://mail.example.org:587", NULL));
    assert_true(mail_server_check_url(MAIL_SMTP, "SMTPS://mail.example.org:465/", NULL));
    assert_true(mail_server_check_url(MAIL_IMAP, "imaps://mail.example.org/Our%20club", NULL));
    assert_bad_url(MAIL_SMTP, "mail.example.org:587", "which protocol");
    assert_bad_url(MAIL_SMTP, "", "which protocol");
    assert_bad_url(MAIL_SMTP, "imap://mail.example.org", "another protocol");
    assert_bad_url(MAIL_IMAP, "file:///etc/passwd", "another protocol");
    assert_bad_url(MAIL_SMTP, "smtp://", "no valid");
    assert_bad_url(MAIL_SMTP, "smtp://mail.example.org:99999", "no valid");
    assert_bad_url(MAIL_SMTP, "smtp://me:hunter2@mail.example.org", "password");
    assert_bad_url(MAIL_SMTP, "smtp://mail.example.org:465", "needs an s");
    assert_bad_url(MAIL_IMAP, "imaps://mail.example.org/INBOX;UID=1", "after a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_can_write_the_very_first_letters_at_once),
        cmocka_unit_test(a_letter_reads_back_with_its_pictures_inside),
        cmocka_unit_test(what_a_letter_lacks_reads_back_as_null),
        cmocka_unit_test(a_mail_written_twice_is_in_the_maildir_once),
        cmocka_unit_test(only_loopback_goes_without_verified_tls),
        cmocka_unit_test(a_bad_url_is_explained_without_its_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
