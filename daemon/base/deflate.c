#include "daemon/base/deflate.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum { LEVEL = 2, ROOM = 16 * 1024 };

struct Deflater {
    struct isal_zstream stream;
    GByteArray *out;
    _Alignas(16) guint8 work[ISAL_DEF_LVL2_MEDIUM];
};

static void make_room(Deflater *deflater, size_t room)
{
    struct isal_zstream *stream = &deflater->stream;
    g_byte_array_set_size(deflater->out, stream->total_out + (guint)room);
    stream->next_out = deflater->out->data + stream->total_out;
    stream->avail_out = (guint32)room;
}

static void write_gzip_header(Deflater *deflater, const char *name)
{
    struct isal_gzip_header header = {0};
    isal_gzip_header_init(&header);
    header.name = (char *)name;
    header.name_buf_len = name ? (guint32)strlen(name) + 1 : 0;
    make_room(deflater, ROOM + header.name_buf_len);
    if (isal_write_gzip_header(&deflater->stream, &header))
        g_error("ISA-L wrote no gzip header");
}

Deflater *deflater_new(DeflateFormat format, const char *name)
{
    Deflater *deflater = g_new(Deflater, 1);
    deflater->out = g_byte_array_new();
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = LEVEL;
    stream->level_buf = deflater->work;
    stream->level_buf_size = sizeof deflater->work;
    stream->gzip_flag = format == DEFLATE_ZLIB ? IGZIP_ZLIB : IGZIP_GZIP_NO_HDR;
    if (format == DEFLATE_GZIP)
        write_gzip_header(deflater, name);
    return deflater;
}

/* It fails only for settings that are wrong. */
static void step(Deflater *deflater)
{
    make_room(deflater, ROOM);
    int result = isal_deflate(&deflater->stream);
    if (result != COMP_OK)
        g_error("ISA-L can't compress: error %d", result);
}

void deflater_add(Deflater *deflater, const void *bytes, size_t size)
{
    g_assert(size <= G_MAXUINT32);
    deflater->stream.next_in = (guint8 *)bytes;
    deflater->stream.avail_in = (guint32)size;
    while (deflater->stream.avail_in || !deflater->stream.avail_out)
        step(deflater);
}

GBytes *deflater_end(Deflater *deflater)
{
    deflater->stream.end_of_stream = 1;
    while (deflater->stream.internal_state.state != ZSTATE_END)
        step(deflater);
    GBytes *packed = g_bytes_new(deflater->out->data, deflater->stream.total_out);
    g_byte_array_unref(deflater->out);
    g_free(deflater);
    return packed;
}

guint32 deflate_crc(const void *bytes, size_t size)
{
    return crc32_gzip_refl(0, bytes, size);
}
