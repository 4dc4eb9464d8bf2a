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

static GHashTable *read_catalogue(Language language)
{
    g_autofree char *name = g_strdup_printf("words/%s.mo", language_code(language));
    g_autoptr(GBytes) bytes = embedded_file(name);
    const char *file = g_bytes_get_data(bytes, NULL);
    GHashTable *entries = g_hash_table_new(g_str_hash, g_str_equal);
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

const char *catalogue_word(Language language, const char *key)
{
    const Sentence *sentence = catalogue_find(language, key, false);
    return sentence ? sentence->text : key;
}
