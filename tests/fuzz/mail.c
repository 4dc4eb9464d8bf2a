/* A message or a webhook's body, read in this process. How it starts tells which it is. */
#include <sys/mman.h>
#include <unistd.h>

#include "daemon/mail/parse/incoming.h"
#include "tests/fuzz/fuzz.h"

static void assert_fit_for_a_header(const char *text)
{
    assert_text(text);
    g_assert_null(strpbrk(text, "\r\n"));
}

static void read_as(int fd, IncomingFormat format, const char *content_type)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Incoming) mail = incoming_read_here(fd, format, content_type, &error);
    if (!accepted(mail, &error)) {
        g_assert_cmpint(error->code, ==, REFUSED_UNREADABLE); /* or it would be retried for days */
        return;
    }
    const char *fields[] = {mail->from, mail->subject, mail->message_id, mail->diagnostic};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        assert_fit_for_a_header(fields[i]);
    for (char **reference = mail->references; *reference; reference++)
        assert_fit_for_a_header(*reference);
    g_assert_cmpuint(strlen(mail->identity), ==, 64);
    g_assert_cmpuint(g_strv_length(mail->tokens), <=, INCOMING_MAX_TOKENS);
    g_autofree char *typed = incoming_typed(mail, "It is your turn.\n\nReply with: 1 M51\n");
    assert_text(typed);
}

static void read_form(int fd, const char *content_type)
{
    read_as(fd, INCOMING_MAILGUN, content_type);
    read_as(fd, INCOMING_SENDGRID, content_type);
}

static void fuzz(GBytes *bytes, const char *text)
{
    int fd = memfd_create("mail", 0);
    gsize size = g_bytes_get_size(bytes);
    g_assert_cmpint(write(fd, size ? g_bytes_get_data(bytes, NULL) : "", size), ==, size);
    if (*text == '{')
        read_as(fd, INCOMING_POSTMARK, "application/json");
    else if (*text == '-')
        read_form(fd, "multipart/form-data; boundary=cut");
    else if (text[strcspn(text, "=:")] == '=')
        read_form(fd, "application/x-www-form-urlencoded");
    else
        read_as(fd, INCOMING_RAW, NULL);
    close(fd);
}
