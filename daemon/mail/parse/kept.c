#include "daemon/mail/parse/kept.h"

#include "daemon/mail/parse/body.h"
#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/report.h"

static void shorten(GMimePart *part, gint64 *room)
{
    GMimeDataWrapper *content = g_mime_part_get_content(part);
    if (!content || !content->stream)
        return;
    gint64 start = content->stream->bound_start;
    gint64 size = CLAMP(g_mime_stream_length(content->stream), 0, *room);
    g_autoptr(GMimeStream) shorter = g_mime_stream_substream(content->stream, start, start + size);
    g_mime_data_wrapper_set_stream(content, shorter);
    *room -= size;
}

/* Returns whether the part stays. */
static bool prune(GMimeObject *part, gint64 *room)
{
    if (GMIME_IS_MULTIPART(part)) {
        GMimeMultipart *parts = GMIME_MULTIPART(part);
        for (int i = 0; i < g_mime_multipart_get_count(parts);)
            if (prune(g_mime_multipart_get_part(parts, i), room))
                i++;
            else
                g_object_unref(g_mime_multipart_remove_at(parts, i));
        return true;
    }
    if (!body_is_shown(part) && !report_is_status(part))
        return false;
    shorten(GMIME_PART(part), room);
    return true;
}

char *kept_in_base64(GMimeMessage *message)
{
    gint64 room = INCOMING_MAX_KEPT;
    if (message->mime_part && !prune(message->mime_part, &room)) {
        g_autoptr(GMimeTextPart) nothing = g_mime_text_part_new();
        g_mime_message_set_mime_part(message, GMIME_OBJECT(nothing));
    }
    g_autoptr(GMimeStream) stream = g_mime_stream_mem_new();
    g_mime_object_write_to_stream(GMIME_OBJECT(message), NULL, stream);
    GByteArray *bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));
    return g_base64_encode(bytes->data, MIN(bytes->len, INCOMING_MAX_KEPT));
}
