#include "daemon/base/catalogue.h"

#include "daemon/base/embedded.h"

/* A .mo file starts with these 32-bit numbers. Each table holds a length and an offset an entry. */
enum { MO_MAGIC = 0, MO_COUNT = 8, MO_KEYS = 12, MO_TEXTS = 16, MO_ROW = 8 };

static guint32 number_at(const char *file, size_t offset)
{
    guint32 magic = 0, number = 0;
    memcpy(&magic, file + MO_MAGIC, sizeof magic);
    memcpy(&number, file + offset, sizeof number);
    return magic == 0x950412de ? number : GUINT32_SWAP_LE_BE(number);
}

/* A plural's forms follow each other, with a NUL between. */
static Wording *entry_new(const char *forms, size_t length)
{
    Wording *entry = g_new0(Wording, 1);
    size_t first = strlen(forms);
    entry->one = sentence_parse(forms);
    entry->many = first < length ? sentence_parse(forms + first + 1) : entry->one;
    return entry;
}

/* A page looks up hundreds of codes, and g_str_hash reads them a byte at a time. */
static guint hash_key(const void *key)
{
    size_t length = strlen(key);
    if (length < sizeof(guint64))
        return g_str_hash(key);
    guint64 hash = length, word = 0;
    for (size_t at = 0; at < length; at += sizeof word) {
        memcpy(&word, (const char *)key + MIN(at, length - sizeof word), sizeof word);
        hash = (hash ^ word ^ hash >> 32) * 0x9e3779b97f4a7c15;
    }
    return (guint)(hash >> 32);
}

static GHashTable *read_catalogue(Language language)
{
    g_autofree char *name = g_strdup_printf("words/%s.mo", language_code(language));
    g_autoptr(GBytes) bytes = embedded_file(name);
    const char *file = g_bytes_get_data(bytes, NULL);
    GHashTable *entries = g_hash_table_new(hash_key, g_str_equal);
    for (guint32 i = 0; i < number_at(file, MO_COUNT); i++) {
        size_t key_row = number_at(file, MO_KEYS) + i * MO_ROW;
        size_t text_row = number_at(file, MO_TEXTS) + i * MO_ROW;
        const char *key = file + number_at(file, key_row + 4);
        const char *forms = file + number_at(file, text_row + 4);
        if (*key) /* the empty key is the file's header */
            g_hash_table_insert(entries, (char *)key, entry_new(forms, number_at(file, text_row)));
    }
    return entries;
}

static const Wording *find_entry(Language language, const char *key)
{
    static GHashTable *catalogues[LANGUAGES];
    if (g_once_init_enter(&catalogues[language]))
        g_once_init_leave(&catalogues[language], read_catalogue(language));
    return g_hash_table_lookup(catalogues[language], key);
}

const Wording *catalogue_wording(Language language, const char *key)
{
    const Wording *entry = find_entry(language, key);
    return entry ? entry : find_entry(LANGUAGE_EN, key);
}

const Sentence *catalogue_find(Language language, const char *key, bool plural)
{
    const Wording *entry = catalogue_wording(language, key);
    if (!entry)
        return NULL;
    return plural ? entry->many : entry->one;
}

const Sentence *catalogue_find_constant(Language language, const char *key, bool plural)
{
    enum { SLOTS = 509 };
    static _Atomic(Wording *) known[LANGUAGES][SLOTS];
    _Atomic(Wording *) *slot = &known[language][(guintptr)key % SLOTS];
    Wording *entry = *slot;
    if (!entry || entry->constant_key != key) {
        entry = (Wording *)catalogue_wording(language, key);
        if (!entry)
            return NULL;
        entry->constant_key = key;
        *slot = entry;
    }
    return plural ? entry->many : entry->one;
}

const char *catalogue_word(Language language, const char *key)
{
    const Sentence *sentence = catalogue_find(language, key, false);
    return sentence ? sentence->text : key;
}
