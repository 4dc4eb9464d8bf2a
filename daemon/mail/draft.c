#include "daemon/mail/draft.h"

#include "daemon/mail/attachments.h"
#include "daemon/query/home.h"
#include "daemon/query/invitation.h"
#include "daemon/query/mail.h"
#include "daemon/query/story.h"
#include "daemon/query/who.h"
#include "daemon/view/plain.h"
#include "daemon/view/template.h"

/* One template's worth of a mail: all of it, or a mail that a digest encloses. */
typedef struct {
    const Mail *mail;
    json_t *context;
    Sight *sight;
    Move pending; /* a move to confirm, which `scene` then points to */
    Scene scene;
    GString *for_text, *html;
} Sheet;

static void sheet_clear(Sheet *sheet)
{
    json_decref(sheet->context);
    g_clear_pointer(&sheet->sight, sight_free);
    if (sheet->for_text)
        g_string_free(sheet->for_text, true);
    if (sheet->html)
        g_string_free(sheet->html, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static char *link_of(const Club *club, const Mail *mail, const char *key)
{
    if (!mail->game && !mail->invitation)
        return g_strconcat(club->url, "/", NULL);
    return g_strdup_printf("%s/%s/%" G_GINT64_FORMAT "?key=%s", club->url,
                           mail->game ? "games" : "invitations",
                           mail->game ? mail->game : mail->invitation, key);
}

static json_t *surroundings(const Club *club, const Mail *mail, const Member *member,
                            const Locale *locale)
{
    g_autofree char *key = mail_key(mail);
    g_autofree char *link = link_of(club, mail, key);
    json_t *context = json_pack("{s:{s:s, s:s}, s:{s:s}, s:s, s:s, s:s, s:s?}", "club", "name",
                                club->settings->club.name, "url", club->url, "me", "name",
                                member->name, "language", language_code(locale->language), "link",
                                link, "key", key, "link_secret", mail->link_secret);
    json_object_set_new(context, "to_member", json_boolean(!mail->address));
    json_object_update(context, mail->data);
    return context;
}

static void add_game(Sheet *sheet, const Locale *locale)
{
    const Sight *sight = sheet->sight;
    const char *move = field_text(sheet->mail->data, "move");
    g_autofree char *sketch = sight_sketch(sight, locale->language);
    json_object_update_new(sheet->context,
                           json_pack("{s:o, s:o, s:s}", "game", sight_story(sight), "chat",
                                     sight_chat_for_mail(sight, sheet->mail), "sketch", sketch));
    if (!move || mail_is(sheet->mail, "refused") ||
        !sight_read_move(sight, move, &sheet->pending, NULL))
        return;
    sheet->scene = (Scene){.pending = &sheet->pending, .step = G_MAXINT};
    json_object_set_new(sheet->context, "preview", sight_preview(sight, &sheet->pending));
}

static bool gather(Sheet *sheet, Reading *reading, const Member *member, GError **error)
{
    const Mail *mail = sheet->mail;
    Locale locale = member_locale(reading->club, member);
    json_t *context = sheet->context = surroundings(reading->club, mail, member, &locale);
    if (mail->game && !(sheet->sight = sight_open_at(reading, mail->game, mail->events, error)))
        return false;
    if (sheet->sight)
        add_game(sheet, &locale);
    if (mail_is(mail, "games"))
        json_object_set_new(context, "home", query_home(reading));
    if (mail_is(mail, "bounced"))
        json_object_set_new(context, "paused",
                            query_mail_pause(reading, field_int(mail->data, "pause")));
    return !mail->invitation ||
           json_object_set_new(context, "invitation",
                               query_invitation(reading, mail->invitation, error)) == 0;
}

static void render(Sheet *sheet, Draft *draft, const Locale *locale)
{
    g_autofree char *template = g_strconcat("mails/", sheet->mail->kind, ".html", NULL);
    json_object_set_new(sheet->context, "as_text", json_true());
    sheet->for_text = template_render(template, sheet->context, locale);
    if (!draft->files)
        return;
    json_object_set_new(sheet->context, "as_text", json_false());
    if (sheet->sight)
        attachments_add(draft->files, sheet->context, sheet->for_text->str, sheet->mail,
                        sheet->sight, sheet->scene.pending ? &sheet->scene : NULL, locale);
    sheet->html = template_render(template, sheet->context, locale);
}

/* A game that can't be shown is left out, so that it doesn't hold up the others. */
static json_t *enclosures(Reading *reading, const Mail *digest, Draft *draft, const Locale *locale)
{
    json_t *rendered = json_array();
    json_auto_t *rows = db_mail_enclosed(reading->db, digest->id);
    EACH_ITEM(row, rows) {
        g_autoptr(Mail) mail = db_mail(reading->db, field_int(row, "id"));
        g_auto(Sheet) sheet = {mail};
        if (!mail || !gather(&sheet, reading, draft->member, NULL))
            continue;
        json_object_set_new(sheet.context, "enclosed", json_true());
        render(&sheet, draft, locale);
        json_array_append_new(rendered, json_pack("{s:s, s:s?}", "for_text", sheet.for_text->str,
                                                  "html", sheet.html ? sheet.html->str : NULL));
    }
    return rendered;
}

static Member *recipient_of(Reading *reading, const Mail *mail)
{
    Member *member = mail->member ? db_member(reading->db, mail->member) : g_new0(Member, 1);
    if (member && mail->address) {
        g_free(member->email);
        member->email = g_strdup(mail->address);
    }
    if (!member || mail->member)
        return member;
    const char *name = field_text(json_object_get(mail->data, "me"), "name");
    const char *language = field_text(mail->data, "language");
    member->name = g_strdup(name ? name : "");
    member->language =
        g_strdup(language ? language : language_code(reading->club->settings->club.language));
    return member;
}

/* `language` is a code, or NULL for the member's own. */
static Draft *write_in(Reading *reading, const Mail *mail, const char *language, bool text_only,
                       GError **error)
{
    g_autoptr(Draft) draft = g_new0(Draft, 1);
    draft->files = text_only ? NULL : attachments_new();
    draft->member = recipient_of(reading, mail);
    if (!draft->member) {
        refuse(error, REFUSED_CANNOT_STORE, "club.cannot_read", NULL);
        return NULL;
    }
    if (language) {
        g_free(draft->member->language);
        draft->member->language = g_strdup(language);
    }
    Locale locale = member_locale(reading->club, draft->member);
    g_auto(Sheet) sheet = {mail};
    if (!gather(&sheet, reading, draft->member, error))
        return NULL;
    if (mail_is(mail, "digest"))
        json_object_set_new(sheet.context, "enclosures", enclosures(reading, mail, draft, &locale));
    render(&sheet, draft, &locale);
    draft->text = plain_from_html(sheet.for_text, &draft->subject);
    draft->html = g_steal_pointer(&sheet.html);
    return g_steal_pointer(&draft);
}

Draft *draft_write(Reading *reading, const Mail *mail, GError **error)
{
    return write_in(reading, mail, NULL, false, error);
}

char *draft_text(Reading *reading, const Mail *mail, const char *language)
{
    g_autoptr(Draft) draft = write_in(reading, mail, language, true, NULL);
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
