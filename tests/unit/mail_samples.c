/* The messages in tests/mail, and what their headers give. */
#include <unistd.h>

#include "daemon/mail/parse/incoming.h"
#include "tests/support/test.h"

#define TOKEN_A "aaaaaaaaaaaaaaaaaaaaaaa2"
#define TOKEN_B "bbbbbbbbbbbbbbbbbbbbbbb3"
#define TOKEN_C "ccccccccccccccccccccccc4"
#define TOKEN_D "ddddddddddddddddddddddd5"

static char *sample_named(const char *name, gsize *size)
{
    g_autofree char *relative = g_build_filename("tests", "mail", name, NULL);
    g_autofree char *path = test_source_path(relative);
    char *bytes = NULL;
    assert_true(g_file_get_contents(path, &bytes, size, NULL));
    return bytes;
}

static int spooled(const char *bytes, size_t size)
{
    int fd = incoming_spool_new(NULL);
    assert_true(spool_write(fd, bytes, size, NULL));
    return fd;
}

static Incoming *read_bytes(const char *bytes, size_t size, GError **error)
{
    int fd = spooled(bytes, size);
    Incoming *mail = incoming_read_here(fd, INCOMING_RAW, NULL, error);
    close(fd);
    return mail;
}

static Incoming *read_text(const char *text)
{
    Incoming *mail = read_bytes(text, strlen(text), NULL);
    assert_non_null(mail);
    return mail;
}

static Incoming *read_sample(const char *name)
{
    gsize size = 0;
    g_autofree char *bytes = sample_named(name, &size);
    Incoming *mail = read_bytes(bytes, size, NULL);
    assert_non_null(mail);
    return mail;
}

static void assert_field(const char *name, const json_t *expected, const char *field,
                         const char *found)
{
    const char *wanted = field_text(expected, field);
    if (wanted && !g_str_equal(wanted, found))
        fail_msg("%s: %s is \"%s\", not \"%s\"", name, field, found, wanted);
}

static void check_sample(const char *name, const json_t *expected, const char *our_text)
{
    g_autoptr(Incoming) mail = read_sample(name);
    g_autofree char *knowing = incoming_typed(mail, our_text);
    g_autofree char *guessing = incoming_typed(mail, NULL);
    assert_field(name, expected, "kind", incoming_kind_name(mail->kind));
    assert_field(name, expected, "text", knowing);
    if (!field_flag(expected, "needs_our_text"))
        assert_field(name, expected, "text", guessing);
    assert_field(name, expected, "failed_recipient", mail->failed_recipient);
    assert_field(name, expected, "diagnostic", mail->diagnostic);
    assert_field(name, expected, "unread", mail->unread);
    if (json_object_get(expected, "permanent"))
        assert_int_equal(mail->permanent, field_flag(expected, "permanent"));
    assert_int_equal(g_strv_length(mail->tokens), !g_str_equal(name, "delay-exim-plain.eml"));
}

static void every_sample_reads_as_expected_with_and_without_our_text(void **fixture)
{
    g_autofree char *listing = sample_named("expected.json", NULL);
    g_autofree char *our_text = sample_named("turn.txt", NULL);
    json_auto_t *samples = json_loads(listing, 0, NULL);
    assert_true(json_object_size(samples) > 100);
    for (void *at = json_object_iter(samples); at; at = json_object_iter_next(samples, at))
        check_sample(json_object_iter_key(at), json_object_iter_value(at), our_text);
}

static void assert_list(GStrv list, const char *expected)
{
    g_autofree char *joined = g_strjoinv(" ", list);
    assert_string_equal(joined, expected);
}

static void tokens_come_best_first_in_lower_case_and_once(void **fixture)
{
    g_autoptr(Incoming) mail =
        read_text("References: <" TOKEN_D "@x> <short@x> <" TOKEN_C "@x>\n <" TOKEN_B "@x>\n"
                  "In-Reply-To: " TOKEN_B "@x\n"
                  "To: play+AAAAAAAAAAAAAAAAAAAAAAA2@x, play+x" TOKEN_D "@x,\n"
                  " play+aaaaaaaaaaaaaaaaaaaaaaa1@x\n\nhi");
    assert_list(mail->tokens, TOKEN_A " " TOKEN_B " " TOKEN_C " " TOKEN_D);
}

static void a_long_thread_gives_a_bounded_number_of_ids(void **fixture)
{
    g_autoptr(GString) text = g_string_new("From: a@x\nReferences:");
    for (int i = 0; i < 26 * 26; i++)
        g_string_append_printf(text, " <%.22s%c%c@x>\n", TOKEN_A, 'a' + i / 26, 'a' + i % 26);
    g_autoptr(Incoming) mail = read_text(text->str);
    assert_in_range(g_strv_length(mail->tokens), 2, INCOMING_MAX_TOKENS);
    assert_true(g_str_has_suffix(mail->tokens[0], "zz"));
    assert_int_equal(g_strv_length(mail->references), 20);
    assert_true(g_str_has_suffix(mail->references[0], "aa@x"));
    assert_true(g_str_has_suffix(mail->references[19], "zz@x"));
}

static void headers_come_out_safe_to_use_again(void **fixture)
{
    g_autoptr(Incoming) mail = read_text("From: Quillon, Mabel <mabel@example.org>\n"
                                         "Subject: =?utf-8?q?one=0D=0ABcc:_two?= \xFF\n"
                                         "Message-ID: <\"a b\"@x>\n"
                                         "References: <good@x> <b ad@x> <b\xC3\xA9@x> <open@x\n\n");
    assert_string_equal(mail->from, "mabel@example.org");
    assert_null(strpbrk(mail->subject, "\r\n"));
    assert_true(g_utf8_validate(mail->subject, -1, NULL));
    assert_string_equal(mail->message_id, "");
    assert_list(mail->references, "good@x");
}

static bool are_the_same_mail(const char *one, const char *other)
{
    g_autoptr(Incoming) first = read_text(one);
    g_autoptr(Incoming) second = read_text(other);
    return g_str_equal(first->identity, second->identity);
}

static void identity_ignores_the_route_and_nothing_else(void **fixture)
{
    const char *mail = "From: a@x\nMessage-ID: <1@x>\n\n2 O50\n";
    assert_true(are_the_same_mail(mail, "From a@x Sat Mar 14 20:41:37 2026\nReceived: by x\r\n"
                                        "From: a@x\r\nMessage-ID: <1@x>\r\n\r\n2 O50\r\n\r\n"));
    assert_false(are_the_same_mail(mail, "From: a@x\nMessage-ID: <1@x>\n\n2 O51\n"));
    assert_false(are_the_same_mail(mail, "From: a@x\nMessage-ID: <2@x>\n\n2 O50\n"));
    assert_false(are_the_same_mail(mail, "From: b@x\nMessage-ID: <1@x>\n\n2 O50\n"));
    assert_false(are_the_same_mail("From: a@x\n\n1 4", "From: a@x\n\n14"));
    assert_false(are_the_same_mail("To: p+" TOKEN_A "@x\n\nyes", "To: p+" TOKEN_B "@x\n\nyes"));
    assert_false(are_the_same_mail("From: a@x\nDate: 14 Mar 2026 20:41:37 +0100\n\nboard",
                                   "From: a@x\nDate: 14 Mar 2026 20:41:38 +0100\n\nboard"));
}

static void the_kept_copy_has_the_words_but_no_attachment(void **fixture)
{
    g_autoptr(Incoming) mail = read_sample("apple-text-round-a-photo.eml");
    gsize size = 0;
    const char *kept = g_bytes_get_data(mail->kept, &size);
    assert_null(g_strstr_len(kept, (gssize)size, "image/jpeg"));
    g_autoptr(Incoming) again = read_bytes(kept, size, NULL);
    assert_string_equal(again->identity, mail->identity);
}

static void the_kept_copy_is_capped(void **fixture)
{
    g_autoptr(GString) text = g_string_new("From: a@x\n\n");
    while (text->len < 2 * INCOMING_MAX_KEPT)
        g_string_append(text,
                        "And so on, and so on, and so on, and so on, and so on, and so on.\n");
    g_autoptr(Incoming) mail = read_text(text->str);
    assert_int_equal(g_bytes_get_size(mail->kept), INCOMING_MAX_KEPT);
}

static void a_mail_cut_anywhere_is_read_or_refused_and_never_gives_the_example(void **fixture)
{
    gsize size = 0;
    g_autofree char *bytes = sample_named("outlook-ios-en.eml", &size);
    for (size_t cut = 0; cut < size; cut += 29) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Incoming) mail = read_bytes(bytes, cut, &error);
        g_autofree char *typed = mail ? incoming_typed(mail, NULL) : NULL;
        if (mail)
            assert_null(strstr(typed, "M51"));
        else
            assert_refused(error, "incoming.not_a_mail");
    }
}

static void mailguns_signature_is_handed_over(void **fixture)
{
    const char *form = "timestamp=1773517297&token=t%2B1&signature=9f86&From=x&"
                       "body-mime=From%3A+a%40x%0D%0A%0D%0A2+O50";
    int fd = spooled(form, strlen(form));
    g_autoptr(Incoming) mail =
        incoming_read_here(fd, INCOMING_MAILGUN, "application/x-www-form-urlencoded", NULL);
    close(fd);
    assert_string_equal(mail->timestamp, "1773517297");
    assert_string_equal(mail->token, "t+1");
    assert_string_equal(mail->signature, "9f86");
    assert_string_equal(mail->from, "a@x");
}

static void *read_in_a_child(void *text)
{
    int fd = spooled(text, strlen(text));
    g_autoptr(Incoming) mail = incoming_read(fd, INCOMING_RAW, NULL, NULL);
    close(fd);
    return mail ? incoming_typed(mail, NULL) : NULL;
}

static void many_threads_each_get_their_own_mail(void **fixture)
{
    static char *const MAILS[] = {"To: a@x\n\n1", "To: a@x\n\n2", "To: a@x\n\n3",
                                  "To: a@x\n\n4", "To: a@x\n\n5", "To: a@x\n\n6"};
    const char *program = g_getenv("TURNPOST");
    incoming_use_program(program ? program : "build/turnpost");
    GThread *threads[G_N_ELEMENTS(MAILS)];
    for (size_t i = 0; i < G_N_ELEMENTS(MAILS); i++)
        threads[i] = g_thread_new("reader", read_in_a_child, MAILS[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(MAILS); i++) {
        g_autofree char *typed = g_thread_join(threads[i]);
        assert_non_null(typed);
        assert_string_equal(typed, strrchr(MAILS[i], '\n') + 1);
    }
}

static void a_child_that_does_not_start_means_try_later(void **fixture)
{
    static const char *const PROGRAMS[] = {"/no/such/program", "/bin/false"};
    int fd = spooled("To: a@x\n\n", 9);
    for (size_t i = 0; i < G_N_ELEMENTS(PROGRAMS); i++) {
        g_autoptr(GError) error = NULL;
        incoming_use_program(PROGRAMS[i]);
        assert_null(incoming_read(fd, INCOMING_RAW, NULL, &error));
        assert_true(g_error_matches(error, REFUSAL, REFUSED_CANNOT_STORE));
    }
    close(fd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_reads_as_expected_with_and_without_our_text),
        cmocka_unit_test(tokens_come_best_first_in_lower_case_and_once),
        cmocka_unit_test(a_long_thread_gives_a_bounded_number_of_ids),
        cmocka_unit_test(headers_come_out_safe_to_use_again),
        cmocka_unit_test(identity_ignores_the_route_and_nothing_else),
        cmocka_unit_test(the_kept_copy_has_the_words_but_no_attachment),
        cmocka_unit_test(the_kept_copy_is_capped),
        cmocka_unit_test(a_mail_cut_anywhere_is_read_or_refused_and_never_gives_the_example),
        cmocka_unit_test(mailguns_signature_is_handed_over),
        cmocka_unit_test(many_threads_each_get_their_own_mail),
        cmocka_unit_test(a_child_that_does_not_start_means_try_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
