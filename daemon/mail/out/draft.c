#include "daemon/mail/out/draft.h"

#include <string.h>

#include "daemon/base/secret.h"
#include "daemon/base/words.h"
#include "daemon/mail/in/help.h"
#include "daemon/mail/out/attachments.h"
#include "daemon/mail/out/lookup.h"
#include "daemon/mail/servers.h"
#include "daemon/mail/transport/mime_mail.h"
#include "daemon/query/agenda.h"
#include "daemon/query/announcement.h"
#include "daemon/query/bot_names.h"
#include "daemon/query/decision.h"
#include "daemon/query/game.h"
#include "daemon/query/game_json.h"
#include "daemon/query/home.h"
#include "daemon/query/invitation.h"
#include "daemon/query/mail.h"
#include "daemon/query/member.h"
#include "daemon/query/monthly.h"
#include "daemon/query/sign_in.h"
#include "daemon/view/plain.h"
#include "daemon/view/template.h"
#include "db/mail.h"

/* What one template is rendered from, and the result: a whole mail, or one that a digest encloses.
 */
typedef struct {
    const Mail *mail;
    json_t *context;
    GameView *game_view;
    Move pending; /* a move to confirm, if `previews` */
    bool previews;
    GPtrArray *figures; /* of GBytes: the pictures in a game's rules. NULL if only text is wanted */
    GString *for_text, *html;
} MailContext;

static void mail_context_clear(MailContext *ctx)
{
    json_decref(ctx->context);
    g_clear_pointer(&ctx->game_view, game_view_free);
    g_clear_pointer(&ctx->figures, g_ptr_array_unref);
    if (ctx->for_text)
        g_string_free(ctx->for_text, true);
    if (ctx->html)
        g_string_free(ctx->html, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MailContext, mail_context_clear)

static char *link_of(const Club *club, const Mail *mail, const char *key)
{
    if (!mail->game && !mail->invitation)
        return g_strconcat(club->url, "/", NULL);
    return g_strdup_printf("%s/%s/%" G_GINT64_FORMAT "?key=%s", club->url,
                           mail->game ? "games" : "invitations",
                           mail->game ? mail->game : mail->invitation, key);
}

static json_t *common_values(const Club *club, const Mail *mail, const Member *member,
                             const Locale *locale)
{
    g_autofree char *key = mail_key(mail);
    g_autofree char *link = link_of(club, mail, key);
    json_t *context = json_pack("{s:{s:s, s:s}, s:{s:s}, s:s, s:s, s:s, s:s?}", "club", "name",
                                club->settings->club.name, "url", club->url, "me", "name",
                                member->name, "language", language_code(locale->language), "link",
                                link, "key", key, "link_secret", mail->link_secret);
    json_object_set_new(context, "to_member", json_boolean(!mail->address));
    json_object_set_new(context, "no_site", json_boolean(!club->settings->club.web));
    if (mail_is(mail, "sign-in") && mail->link_secret) {
        g_autofree char *code = secret_code(mail->link_secret);
        json_object_set_new(context, "sign_in_code", json_string(code));
    }
    json_object_update(context, mail->data);
    return context;
}

/* A reply picks by place in `choices`, so the list is shown whole or not at all. */
static json_t *describe_choices(const GameView *game_view, const json_t *choices)
{
    json_auto_t *fits = json_array();
    EACH_ITEM(choice, choices) {
        Move move = {0};
        if (!game_view_read_move(game_view, json_string_value(choice), &move, NULL))
            return json_null();
        json_array_append_new(fits, game_view_preview(game_view, &move));
    }
    return json_incref(fits);
}

static void add_game(MailContext *ctx, const Locale *locale)
{
    const GameView *game_view = ctx->game_view;
    const char *move = field_text(ctx->mail->data, "move");
    g_autofree char *sketch = game_view_sketch(game_view, locale->language);
    json_object_update_new(
        ctx->context, json_pack("{s:o, s:o, s:s}", "game", game_view_for_page(game_view), "chat",
                                game_view_chat_for_mail(game_view, ctx->mail), "sketch", sketch));
    json_object_set_new(ctx->context, "fits",
                        describe_choices(game_view, json_object_get(ctx->mail->data, "choices")));
    if (!move || mail_is(ctx->mail, "refused") ||
        !game_view_read_move(game_view, move, &ctx->pending, NULL))
        return;
    ctx->previews = true;
    json_object_set_new(ctx->context, "preview", game_view_preview(game_view, &ctx->pending));
}

/* The standings in a monthly mail are those that the command "standings" shows. */
static void add_month(MailContext *ctx, ReadTx *tx, const Locale *locale)
{
    json_auto_t *asked = json_pack("{s:s}", "topic", "standings");
    json_object_set_new(ctx->context, "standings", lookup_answer(&(Lookup){tx, asked, locale}));
    json_object_update_new(ctx->context, query_month(tx, ctx->mail->created));
    g_autofree char *key = mail_unsubscribe_key(ctx->mail);
    json_object_set_new(ctx->context, "unsubscribe_key", json_string(key));
}

static bool gather(MailContext *ctx, ReadTx *tx, const Member *member, GError **error)
{
    const Mail *mail = ctx->mail;
    Locale locale = member_locale(tx->club, member);
    json_t *context = ctx->context = common_values(tx->club, mail, member, &locale);
    if (mail->game && !(ctx->game_view = game_view_load_at(tx, mail->game, mail->events, error)))
        return false;
    if (mail_is(mail, "lookup")) {
        Lookup lookup = {tx, json_object_get(mail->data, "asked"), &locale, ctx->game_view,
                         ctx->figures};
        json_object_update_new(context, lookup_answer(&lookup));
        json_object_set_new(context, "mail_id", json_integer(mail->id));
        ctx->game_view = lookup.game_view;
    }
    if (ctx->game_view)
        add_game(ctx, &locale);
    if (field_int(mail->data, "decision"))
        json_object_set_new(context, "decision",
                            query_decision(tx, field_int(mail->data, "decision")));
    if (mail_is(mail, "announcement"))
        json_object_set_new(context, "announced",
                            query_announcement(tx, field_int(mail->data, "announcement")));
    if (mail_is(mail, "agenda") && mail->urgency == URGENCY_BULK) /* it may have waited for days */
        json_object_update_new(context, query_agenda_item(tx, field_int(mail->data, "id"), NULL));
    if (mail_is(mail, "monthly"))
        add_month(ctx, tx, &locale);
    if (mail_is(mail, "help"))
        json_object_set_new(context, "help", help_contents(field_text(mail->data, "about")));
    if (mail_is(mail, "games"))
        json_object_set_new(context, "home", query_home(tx));
    if (mail_is(mail, "bounced"))
        json_object_set_new(context, "paused",
                            query_mail_pause(tx, field_int(mail->data, "pause")));
    return !mail->invitation ||
           json_object_set_new(context, "invitation",
                               query_invitation(tx, mail->invitation, error)) == 0;
}

static void render(MailContext *ctx, ReadTx *tx, Draft *draft, const Locale *locale)
{
    query_name_bots(tx, locale->language, ctx->context);
    g_autofree char *template = g_strconcat("mails/", ctx->mail->kind, ".html", NULL);
    json_object_set_new(ctx->context, "as_text", json_true());
    ctx->for_text = template_render(template, ctx->context, locale);
    if (!draft->files)
        return;
    json_object_set_new(ctx->context, "as_text", json_false());
    Attaching to = {draft->files, ctx->mail, ctx->game_view, locale};
    if (ctx->game_view)
        attachments_add(&to, ctx->context, ctx->for_text->str,
                        ctx->previews ? &ctx->pending : NULL);
    if (ctx->figures)
        attachments_add_figures(&to, ctx->figures);
    ctx->html = template_render(template, ctx->context, locale);
}

/* A game that can't be shown is left out, so that it doesn't hold up the others. */
static json_t *enclosures(ReadTx *tx, const Mail *digest, Draft *draft, const Locale *locale)
{
    json_t *rendered = json_array();
    json_auto_t *rows = query_mail_enclosed(tx, digest->id);
    EACH_ITEM(row, rows) {
        g_autoptr(Mail) mail = query_mail(tx, field_int(row, "id"));
        g_auto(MailContext) ctx = {mail};
        if (!mail || !gather(&ctx, tx, draft->member, NULL))
            continue;
        json_object_set_new(ctx.context, "enclosed", json_true());
        render(&ctx, tx, draft, locale);
        json_array_append_new(rendered, json_pack("{s:s, s:s?}", "for_text", ctx.for_text->str,
                                                  "html", ctx.html ? ctx.html->str : NULL));
    }
    return rendered;
}

/* `language` is a code, or NULL for the member's own. */
static Draft *write_in(ReadTx *tx, const Mail *mail, const char *language, bool text_only,
                       GError **error)
{
    g_autoptr(Draft) draft = g_new0(Draft, 1);
    draft->files = text_only ? NULL : attachments_new();
    draft->member = query_mail_recipient(tx, mail);
    if (!draft->member) {
        refuse(error, REFUSED_CANNOT_STORE, "club.cannot_read", NULL);
        return NULL;
    }
    if (language) {
        g_free(draft->member->language);
        draft->member->language = g_strdup(language);
    }
    Locale locale = member_locale(tx->club, draft->member);
    g_auto(MailContext) ctx = {mail};
    if (!text_only)
        ctx.figures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    if (!gather(&ctx, tx, draft->member, error))
        return NULL;
    if (!text_only && field_flag(mail->data, "with_data")) {
        json_auto_t *data = query_my_data(tx, error);
        if (!data)
            return NULL;
        attachments_add_data(draft->files, data);
    }
    if (!text_only && mail_is(mail, "agenda"))
        attachments_add_agenda_item(draft->files, tx->club, ctx.context);
    if (mail_is(mail, "digest"))
        json_object_set_new(ctx.context, "enclosures", enclosures(tx, mail, draft, &locale));
    render(&ctx, tx, draft, &locale);
    draft->text = plain_from_html(ctx.for_text, &draft->subject);
    draft->html = g_steal_pointer(&ctx.html);
    return g_steal_pointer(&draft);
}

Draft *draft_write(ReadTx *tx, const Mail *mail, GError **error)
{
    return write_in(tx, mail, NULL, false, error);
}

char *draft_text(ReadTx *tx, const Mail *mail, const char *language)
{
    g_autoptr(Draft) draft = write_in(tx, mail, language, true, NULL);
    return draft ? g_steal_pointer(&draft->text) : NULL;
}

void draft_free(Draft *draft)
{
    g_clear_pointer(&draft->member, member_free);
    g_free(draft->subject);
    g_free(draft->text);
    if (draft->html)
        g_string_free(draft->html, true);
    g_clear_pointer(&draft->files, g_array_unref);
    g_free(draft);
}

/* The mailto has no token, so the club asks the member's stored address for a yes. */
static char *unsubscribe_url(const Club *club, const Mail *mail)
{
    if (mail->address)
        return NULL;
    if (!club->settings->club.web) {
        g_autofree char *to = g_uri_escape_string(club->settings->mail.reply, "@", false);
        return g_strconcat("mailto:", to, "?subject=unsubscribe", NULL);
    }
    g_autofree char *key = mail_unsubscribe_key(mail);
    return g_strconcat(club->url, "/unsubscribe/", key, NULL);
}

/* Every mail of a game refers to the same root, which is what clients thread by. The id
 * with its `own` token comes last, so that a reply is not taken for one to an earlier mail. */
static GStrv references(const Mail *mail, const char *domain, const char *own)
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
    g_strv_builder_add(ids, own);
    return g_strv_builder_end(ids);
}

GBytes *draft_to_mime(const Club *club, const Mail *mail, const Draft *draft)
{
    const Settings *settings = club->settings;
    const char *domain = servers_domain(settings);
    g_autofree char *reply_to = settings->mail.plus ? servers_plus_address(settings, mail->token)
                                                    : g_strdup(settings->mail.reply);
    g_autofree char *unsubscribe = unsubscribe_url(club, mail);
    g_autofree char *message_id = g_strconcat(mail->token, domain, NULL);
    g_autofree char *own = servers_token_reference(settings, mail->token);
    g_auto(GStrv) thread = references(mail, domain, own);
    guint earlier = g_strv_length(thread) - 1;
    return mime_mail_write(&(MimeMail){
        .from_name = settings->club.name,
        .from = settings->mail.from,
        .to_name = draft->member->name,
        .to = draft->member->email,
        .reply_to = reply_to,
        .subject = draft->subject,
        .message_id = message_id,
        .in_reply_to = earlier ? thread[earlier - 1] : NULL,
        .references = (const char *const *)thread,
        .kind = mail->kind,
        .token = mail->token,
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
