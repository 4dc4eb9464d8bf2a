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
static Wording *entry_new(Language language, const char *forms, size_t length)
{
    Wording *entry = g_new0(Wording, 1);
    entry->language = language;
    for (size_t at = 0; at <= length && entry->form_count < MOST_PLURAL_FORMS;
         at += strlen(forms + at) + 1)
        entry->forms[entry->form_count++] = sentence_parse(forms + at);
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
            g_hash_table_insert(entries, (char *)key,
                                entry_new(language, forms, number_at(file, text_row)));
    }
    return entries;
}

static const Wording *find_entry(Language language, const char *key)
{
    static GHashTable *catalogues[MOST_LANGUAGES];
    if (g_once_init_enter(&catalogues[language]))
        g_once_init_leave(&catalogues[language], read_catalogue(language));
    return g_hash_table_lookup(catalogues[language], key);
}

const Wording *catalogue_wording(Language language, const char *key)
{
    const Wording *entry = find_entry(language, key);
    return entry ? entry : find_entry(LANGUAGE_EN, key);
}

const Sentence *wording_form(const Wording *wording, const json_t *count)
{
    double number =
        json_is_array(count) ? (double)json_array_size(count) : json_number_value(count);
    int last = wording->form_count - 1;
    if (number < 0 || number > G_MAXUINT32 || number != (double)(guint32)number)
        return wording->forms[last];
    int form = LANGUAGE_FOLDERS[wording->language].plural_form((guint32)number);
    return wording->forms[CLAMP(form, 0, last)];
}

static const char *own_word(Language language, const char *key, const char *otherwise)
{
    const Wording *entry = find_entry(language, key);
    return entry ? entry->forms[0]->text : otherwise;
}

const json_t *catalogue_languages(void)
{
    static json_t *languages;
    if (g_once_init_enter(&languages)) {
        json_t *list = json_array();
        for (Language each = 0; each < LANGUAGES; each++) {
            const char *label = own_word(each, "general.language_name", language_code(each));
            json_array_append_new(
                list, json_pack("{s:s, s:s, s:s}", "code", language_code(each), "label", label,
                                "button", own_word(each, "general.language_button", label)));
        }
        g_once_init_leave(&languages, list);
    }
    return languages;
}

const char *catalogue_word(Language language, const char *key)
{
    const Wording *entry = catalogue_wording(language, key);
    return entry ? entry->forms[0]->text : key;
}
