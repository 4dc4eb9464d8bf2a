#include "daemon/mail/draft.h"

#include "daemon/mail/attachments.h"
#include "daemon/query/invitation.h"
#include "daemon/query/story.h"
#include "daemon/query/who.h"
#include "daemon/view/plain.h"
#include "daemon/view/template.h"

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
    json_object_update(context, mail->data);
    return context;
}

static void add_game(json_t *context, const Sight *sight, const Locale *locale)
{
    g_autofree char *sketch = sight_sketch(sight, locale->language);
    json_object_update_new(context, json_pack("{s:o, s:o, s:s}", "game", sight_story(sight), "chat",
                                              sight_chat(sight, true), "sketch", sketch));
}

static void write_parts(Draft *draft, const Mail *mail, const Sight *sight, json_t *context,
                        const Locale *locale)
{
    g_autofree char *template = g_strconcat("mails/", mail->kind, ".html", NULL);
    json_object_set_new(context, "as_text", json_true());
    g_autoptr(GString) for_text = template_render(template, context, locale);
    draft->text = plain_from_html(for_text, &draft->subject);
    if (!draft->files)
        return;
    json_object_set_new(context, "as_text", json_false());
    if (sight)
        attachments_add(draft->files, context, for_text->str, mail, sight, locale);
    draft->html = template_render(template, context, locale);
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

Draft *draft_write(Reading *reading, const Mail *mail, bool text_only, GError **error)
{
    g_autoptr(Draft) draft = g_new0(Draft, 1);
    draft->files = text_only ? NULL : attachments_new();
    draft->member = recipient_of(reading, mail);
    if (!draft->member) {
        refuse(error, REFUSED_CANNOT_STORE, "club.cannot_read", NULL);
        return NULL;
    }
    Locale locale = member_locale(reading->club, draft->member);
    json_auto_t *context = surroundings(reading->club, mail, draft->member, &locale);

    g_autoptr(Sight) sight = NULL;
    if (mail->game && !(sight = sight_open_at(reading, mail->game, mail->events, error)))
        return NULL;
    if (sight)
        add_game(context, sight, &locale);
    if (mail->invitation && json_object_set_new(context, "invitation",
                                                query_invitation(reading, mail->invitation, error)))
        return NULL;
    write_parts(draft, mail, sight, context, &locale);
    return g_steal_pointer(&draft);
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
