#include "daemon/mail/out/envelope.h"

#include "daemon/mail/servers.h"
#include "daemon/mail/transport/mime_mail.h"
#include "daemon/query/sign_in.h"

static char *unsubscribe_url(const Club *club, const Mail *mail)
{
    g_autofree char *key = mail_unsubscribe_key(mail);
    return mail->address ? NULL : g_strconcat(club->url, "/unsubscribe/", key, NULL);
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
    const char *domain = servers_domain(settings);
    g_autofree char *reply_to = settings->mail.plus ? servers_plus_address(settings, mail->token)
                                                    : g_strdup(settings->mail.reply);
    g_autofree char *unsubscribe = unsubscribe_url(club, mail);
    g_autofree char *message_id = g_strconcat(mail->token, domain, NULL);
    g_auto(GStrv) thread = references(mail, domain);
    return mime_mail_write(&(MimeMail){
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
        .turn = mail_is(mail, "turn") ? mail->turn : 0,
        .language = draft->member->language,
        .unsubscribe_url = unsubscribe,
        .answer = mail->answers != NULL,
        .date = mail->created,
        .text = draft->text,
        .html = draft->html->str,
        .files = (const MimeFile *)(void *)draft->files->data,
        .file_count = draft->files->len,
    });
}
