#include "daemon/web/body.h"

#include <string.h>
#include <unistd.h>

enum { FORM_BUFFER = 4096, MOST_FIELDS = 1000 };

typedef struct {
    char *name, *file_name;
    GString *value;
} Field;

struct Body {
    gsize size, limit;
    GString *text;
    struct MHD_PostProcessor *form;
    GArray *fields;
    bool to_file;
    int file;
};

static void clear_field(void *data)
{
    Field *field = data;
    g_free(field->name);
    g_free(field->file_name);
    g_string_free(field->value, true);
}

Body *body_as_text(gsize limit)
{
    Body *body = g_new(Body, 1);
    *body = (Body){.limit = limit, .text = g_string_new(NULL), .file = -1};
    return body;
}

static enum MHD_Result take_piece(void *data, enum MHD_ValueKind kind, const char *name,
                                  const char *file_name, const char *type, const char *encoding,
                                  const char *piece, uint64_t offset, size_t size)
{
    GArray *fields = ((Body *)data)->fields;
    if (!name || fields->len == MOST_FIELDS)
        return MHD_NO;
    if (!offset || !fields->len) {
        Field field = {g_strdup(name), g_strdup(file_name ? file_name : ""), g_string_new(NULL)};
        g_array_append_val(fields, field);
    }
    if (size)
        g_string_append_len(g_array_index(fields, Field, fields->len - 1).value, piece,
                            (gssize)size);
    return MHD_YES;
}

Body *body_as_form(struct MHD_Connection *connection, gsize limit)
{
    Body *body = body_as_text(limit);
    body->fields = g_array_new(false, false, sizeof(Field));
    g_array_set_clear_func(body->fields, clear_field);
    body->form = MHD_create_post_processor(connection, FORM_BUFFER, take_piece, body);
    return body;
}

Body *body_as_file(int file, gsize limit)
{
    Body *body = body_as_text(limit);
    body->to_file = true;
    body->file = file;
    return body;
}

void body_free(Body *body)
{
    if (body->form)
        MHD_destroy_post_processor(body->form);
    g_clear_pointer(&body->fields, g_array_unref);
    if (body->file >= 0)
        close(body->file);
    g_string_free(body->text, true);
    g_free(body);
}

bool refuse_body_size(gsize limit, GError **error)
{
    return refuse(error, REFUSED_TOO_LARGE, "web.too_large", "{s:I}", "kilobytes",
                  (json_int_t)limit / 1024);
}

static bool write_all(int file, const char *data, gsize size)
{
    for (ssize_t written = 0; size; data += written, size -= (gsize)written)
        if ((written = write(file, data, size)) <= 0)
            return false;
    return true;
}

bool body_add(Body *body, const char *data, gsize size, GError **error)
{
    body->size += size;
    if (body->size > body->limit)
        return refuse_body_size(body->limit, error);
    if (body->to_file)
        return write_all(body->file, data, size) ||
               refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
    if (body->form)
        return MHD_post_process(body->form, data, size) == MHD_YES ||
               refuse(error, REFUSED_UNREADABLE, "web.bad_form", NULL);
    g_string_append_len(body->text, data, (gssize)size);
    return true;
}

bool body_finish(Body *body, GError **error)
{
    if (body->to_file && lseek(body->file, 0, SEEK_SET) != 0)
        return refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
    /* An empty last field only arrives while the processor is destroyed. */
    if (body->form && MHD_destroy_post_processor(g_steal_pointer(&body->form)) != MHD_YES &&
        body->size)
        return refuse(error, REFUSED_UNREADABLE, "web.bad_form", NULL);
    return true;
}

const GString *body_content(const Body *body)
{
    return body->text;
}

static const Field *find_field(const Body *body, const char *name, gsize index)
{
    for (guint i = 0; body && body->fields && i < body->fields->len; i++) {
        const Field *field = &g_array_index(body->fields, Field, i);
        if (g_str_equal(field->name, name) && index-- == 0)
            return field;
    }
    return NULL;
}

const GString *body_field(const Body *body, const char *name, gsize index)
{
    const Field *field = find_field(body, name, index);
    return field ? field->value : NULL;
}

const char *body_file_name(const Body *body, const char *name, gsize index)
{
    const Field *field = find_field(body, name, index);
    return field ? field->file_name : "";
}

static void add_to_checksum(GChecksum *sum, const char *bytes, gsize size)
{
    guint64 length = GUINT64_TO_LE(size);
    g_checksum_update(sum, (const guchar *)&length, sizeof length);
    g_checksum_update(sum, (const guchar *)bytes, (gssize)size);
}

char *body_checksum(const Body *body)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_to_checksum(sum, body->text->str, body->text->len);
    for (guint i = 0; body->fields && i < body->fields->len; i++) {
        const Field *field = &g_array_index(body->fields, Field, i);
        add_to_checksum(sum, field->name, strlen(field->name));
        add_to_checksum(sum, field->value->str, field->value->len);
    }
    return g_strdup(g_checksum_get_string(sum));
}

int body_file(const Body *body)
{
    return body->file;
}
