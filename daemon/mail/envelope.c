#include "daemon/mail/envelope.h"

#include <string.h>

#include "daemon/mail/post/letter.h"

static char *reply_address(const Settings *settings, const char *token)
{
    const char *reply = settings->mail.reply, *at = strrchr(reply, '@');
    if (!settings->mail.plus)
        return g_strdup(reply);
    return g_strdup_printf("%.*s+%s%s", (int)(at - reply), reply, token, at);
}

/* Every mail of a game refers to the same root, which is what clients thread by. */
static GStrv references(const Mail *mail, const char *domain)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    g_autofree char *root = g_strdup_printf(
        "%s-%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT "%s", mail->game ? "game" : "invitation",
        mail->game ? mail->game : mail->invitation, mail->member, domain);
    if (mail->game || mail->invitation)
        g_strv_builder_add(ids, root);
    EACH_ITEM(id, mail->answers)
        if (!g_str_equal(json_string_value(id), root))
            g_strv_builder_add(ids, json_string_value(id));
    return g_strv_builder_end(ids);
}

GBytes *envelope_seal(const Club *club, const Mail *mail, const Draft *draft)
{
    const Settings *settings = club->settings;
    const char *domain = strrchr(settings->mail.from, '@');
    g_autofree char *reply_to = reply_address(settings, mail->token);
    g_autofree char *message_id = g_strconcat(mail->token, domain, NULL);
    g_auto(GStrv) thread = references(mail, domain);
    return letter_to_mime(&(Letter){
        .from_name = settings->club.name,
        .from = settings->mail.from,
        .to_name = draft->member->name,
        .to = draft->member->email,
        .reply_to = reply_to,
        .subject = draft->subject,
        .message_id = message_id,
        .in_reply_to = *thread ? thread[g_strv_length(thread) - 1] : NULL,
        .references = (const char *const *)thread,
        .kind = mail->kind,
        .game = mail->game,
        .turn = g_str_equal(mail->kind, "turn") ? mail->turn : 0,
        .language = draft->member->language,
        .answer = mail->answers != NULL,
        .date = mail->created,
        .text = draft->text,
        .html = draft->html->str,
        .files = (const LetterFile *)(void *)draft->files->data,
        .file_count = draft->files->len,
    });
}
