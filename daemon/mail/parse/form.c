#include "daemon/mail/parse/form.h"

#include "daemon/mail/parse/spool.h"
#include "daemon/mail/parse/text.h"

enum { MAX_FIELDS = 2000, MAX_NAME = 100, MAX_TEXT = 8 * 1024 * 1024, PIECE = 32 * 1024 };

static void field_free(void *data)
{
    FormField *field = data;
    g_free(field->name);
    g_free(field->type);
    g_object_unref(field->stream);
    g_free(field);
}

static void add_field(GPtrArray *form, const char *name, const char *type, GMimeStream *file,
                      gint64 start, gint64 end)
{
    if (!name || form->len >= MAX_FIELDS)
        return;
    FormField field = {g_strdup(name), g_strdup(type),
                       g_mime_stream_substream(file, start, MAX(start, end))};
    g_ptr_array_add(form, g_memdup2(&field, sizeof field));
}

/* The offset of the next `wanted` from `at` on, or -1. */
static gint64 find(GMimeStream *body, gint64 at, const char *wanted)
{
    char piece[PIECE];
    ssize_t length = (ssize_t)strlen(wanted);
    while (g_mime_stream_seek(body, at, GMIME_STREAM_SEEK_SET) == at) {
        ssize_t got = g_mime_stream_read(body, piece, sizeof piece);
        if (got < length)
            break;
        const char *found = memmem(piece, got, wanted, length);
        if (found)
            return at + (found - piece);
        at += got - length + 1;
    }
    return -1;
}

/* GMime reads the part's headers. The value is taken by position, so that it stays byte for byte
 * and an attached message is not parsed. */
static void add_part(GPtrArray *form, GMimeStream *body, gint64 start, gint64 end)
{
    gint64 blank = find(body, start - 2, "\r\n\r\n");
    if (blank < start || blank >= end)
        return;
    g_autoptr(GMimeStream) headers = g_mime_stream_substream(body, start, blank + 4);
    g_autoptr(GMimeParser) parser = g_mime_parser_new_with_stream(headers);
    g_autoptr(GMimeObject) part = g_mime_parser_construct_part(parser, NULL);
    if (part)
        add_field(form, g_mime_object_get_content_disposition_parameter(part, "name"),
                  g_mime_object_get_header(part, "Content-Type"), body, blank + 4, end);
}

static void read_multipart(GPtrArray *form, GMimeStream *body, const char *boundary)
{
    g_autofree char *delimiter = g_strconcat("\r\n--", boundary, NULL);
    gint64 length = (gint64)strlen(delimiter), first = find(body, 0, delimiter + 2);
    gint64 start = first + length, end = 0;
    for (int i = 0; first >= 0 && i < MAX_FIELDS && (end = find(body, start, delimiter)) >= 0;
         i++) {
        add_part(form, body, start, end);
        start = end + length + 2;
    }
}

/* Decodes an urlencoded body into one file, in which each value is a stretch. */
typedef struct {
    GPtrArray *form;
    GMimeStream *file;
    GString *name, *unwritten;
    gint64 written, start; /* start is -1 while the name is being read */
    int digits_due, escaped;
} Decoder;

static void end_field(Decoder *decoder)
{
    if (decoder->start >= 0)
        add_field(decoder->form, decoder->name->str, NULL, decoder->file, decoder->start,
                  decoder->written + (gint64)decoder->unwritten->len);
    g_string_truncate(decoder->name, 0);
    decoder->start = -1;
}

static void emit(Decoder *decoder, char c)
{
    if (decoder->start >= 0)
        g_string_append_c(decoder->unwritten, c);
    else if (decoder->name->len < MAX_NAME)
        g_string_append_c(decoder->name, c);
}

static void decode(Decoder *decoder, char c)
{
    if (decoder->digits_due && g_ascii_isxdigit(c)) {
        decoder->escaped = (decoder->escaped * 16 + g_ascii_xdigit_value(c)) & 0xFF;
        if (--decoder->digits_due == 0)
            emit(decoder, (char)decoder->escaped);
        return;
    }
    decoder->digits_due = c == '%' ? 2 : 0;
    if (c == '&')
        end_field(decoder);
    else if (c == '=' && decoder->start < 0)
        decoder->start = decoder->written + (gint64)decoder->unwritten->len;
    else if (c != '%')
        emit(decoder, c == '+' ? ' ' : c);
}

static bool read_urlencoded(GPtrArray *form, GMimeStream *body, GError **error)
{
    int fd = incoming_spool_new(error);
    if (fd < 0)
        return false;
    g_autoptr(GMimeStream) file = g_mime_stream_fs_new(fd);
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) unwritten = g_string_new(NULL);
    Decoder decoder = {form, file, name, unwritten, .start = -1};
    char piece[PIECE];
    for (ssize_t got = 0; (got = g_mime_stream_read(body, piece, sizeof piece)) > 0;) {
        for (ssize_t i = 0; i < got; i++)
            decode(&decoder, piece[i]);
        if (!spool_write(fd, unwritten->str, unwritten->len, error))
            return false;
        decoder.written += (gint64)unwritten->len;
        g_string_truncate(unwritten, 0);
    }
    end_field(&decoder);
    return true;
}

GPtrArray *form_read(GMimeStream *body, const char *content_type, GError **error)
{
    g_autoptr(GPtrArray) form = g_ptr_array_new_with_free_func(field_free);
    g_autoptr(GMimeContentType) type = g_mime_content_type_parse(NULL, content_type);
    const char *boundary = g_mime_content_type_get_parameter(type, "boundary");
    if (boundary)
        read_multipart(form, body, boundary);
    else if (!read_urlencoded(form, body, error))
        return NULL;
    return g_steal_pointer(&form);
}

FormField *form_find(GPtrArray *form, const char *name)
{
    for (guint i = 0; i < form->len; i++)
        if (g_str_equal(((FormField *)form->pdata[i])->name, name))
            return form->pdata[i];
    return NULL;
}

char *form_text(const FormField *field, const char *charset)
{
    if (!field)
        return NULL;
    size_t size = CLAMP(g_mime_stream_length(field->stream), 0, MAX_TEXT);
    g_autofree char *bytes = g_malloc(size + 1);
    g_mime_stream_reset(field->stream);
    ssize_t got = size ? g_mime_stream_read(field->stream, bytes, size) : 0;
    return text_decode(bytes, MAX(got, 0), charset);
}
