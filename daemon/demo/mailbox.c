#include "daemon/demo/mailbox.h"

#include <string.h>
#include <unistd.h>

#include "daemon/base/secret.h"
#include "daemon/mail/in/inbox.h"
#include "daemon/mail/transport/mime_mail.h"
#include "daemon/store/read_tx.h"
#include "db/mail.h"

enum { MOST_LISTED = 40, PATIENCE_STEPS = 1000, STEP_MICROSECONDS = 10000 };

json_t *mailbox_read(const Club *club, const char *name)
{
    g_autofree char *path = g_build_filename(club->folder, CLUB_MAILBOX, "new", name, NULL);
    g_autoptr(GMappedFile) file = strchr(name, '/') ? NULL : g_mapped_file_new(path, false, NULL);
    g_autoptr(GBytes) mime = file ? g_mapped_file_get_bytes(file) : NULL;
    json_t *mail = mime ? mime_mail_read(mime) : NULL;
    json_object_set_new(mail, "name", json_string(name));
    return mail;
}

/* 0 if none is due. */
static Id next_mail(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *due = db_mail_due(tx.db, tx.now, 1);
    return field_int(json_array_get(due, 0), "id");
}

/* So that the page has the answer to what was just done, and the mail that the made-up year left.
 * That takes long on a slow machine, so it only gives up on an outbox that stands still. */
static void wait_for_outbox(Club *club)
{
    Id last = 0;
    for (int steps = 0; steps < PATIENCE_STEPS; g_usleep(STEP_MICROSECONDS)) {
        Id next = next_mail(club);
        if (!next)
            return;
        steps = next == last ? steps + 1 : 0;
        last = next;
    }
}

static int newest_first(const void *a, const void *b)
{
    return strcmp(*(char *const *)b, *(char *const *)a);
}

json_t *mailbox_list(Club *club, const char *address)
{
    wait_for_outbox(club);
    g_autofree char *path = g_build_filename(club->folder, CLUB_MAILBOX, "new", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, newest_first);

    json_t *letters = json_array();
    for (guint i = 0; i < names->len && json_array_size(letters) < MOST_LISTED; i++) {
        json_auto_t *mail = mailbox_read(club, names->pdata[i]);
        if (mail && (!address || g_strcmp0(field_text(mail, "to"), address) == 0))
            json_array_append(letters, mail);
    }
    return letters;
}

static char *write_reply(const json_t *mail, const char *typed, const char *key)
{
    g_autofree char *id = *key ? secret_sign(key, typed) : secret_new();
    g_auto(GStrv) lines = g_strsplit(field_text(mail, "text"), "\n", -1);
    g_autofree char *quote = g_strjoinv("\n> ", lines);
    return g_strdup_printf("From: %s\nTo: %s\nMessage-ID: <%s.reply@demo.example>\n"
                           "In-Reply-To: <%s>\nContent-Type: text/plain; charset=utf-8\n\n"
                           "%s\n\n> %s\n",
                           field_text(mail, "to"), field_text(mail, "reply_to"), id,
                           field_text(mail, "message_id"), typed, quote);
}

bool mailbox_reply(Club *club, const json_t *mail, const char *typed, const char *key,
                   const char **outcome, GError **error)
{
    g_autofree char *message = write_reply(mail, typed, key);
    int file = club_scratch_file(club);
    bool spooled = pwrite(file, message, strlen(message), 0) == (ssize_t)strlen(message);
    g_autoptr(Incoming) incoming = spooled ? incoming_read(file, INCOMING_RAW, NULL, error) : NULL;
    close(file);
    if (!spooled)
        return refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
    return incoming && inbox_take(club, incoming, outcome, error);
}
