#include "engine/qwirkle/vocabulary.h"

#include "engine/typed/lexicon.h"

/* The lists are in templates/words/LANGUAGE/qwirkle.txt. */
static const struct {
    Meaning meaning;
    const char *list;
} ENTRIES[] = {
    {{WORD_COLOUR, 0}, "qwirkle/red"},
    {{WORD_COLOUR, 1}, "qwirkle/orange"},
    {{WORD_COLOUR, 2}, "qwirkle/yellow"},
    {{WORD_COLOUR, 3}, "qwirkle/green"},
    {{WORD_COLOUR, 4}, "qwirkle/blue"},
    {{WORD_COLOUR, 5}, "qwirkle/purple"},
    {{WORD_FORM, 0}, "qwirkle/circle"},
    {{WORD_FORM, 1}, "qwirkle/cross"},
    {{WORD_FORM, 2}, "qwirkle/diamond"},
    {{WORD_FORM, 3}, "qwirkle/square"},
    {{WORD_FORM, 4}, "qwirkle/star"},
    {{WORD_FORM, 5}, "qwirkle/clover"},
    {{WORD_DIRECTION, GO_RIGHT}, "qwirkle/right"},
    {{WORD_DIRECTION, GO_DOWN}, "qwirkle/down"},
    {{WORD_DIRECTION, GO_LEFT}, "qwirkle/left"},
    {{WORD_DIRECTION, GO_UP}, "qwirkle/up"},
    {{WORD_SWAP}, "qwirkle/swap"},
    {{WORD_PASS}, "qwirkle/pass"},
    {{WORD_ALL}, "qwirkle/all"},
    {{WORD_FILLER}, "qwirkle/filler"},
    {{WORD_TOWARDS}, "qwirkle/towards"},
    {{WORD_ARTICLE}, "qwirkle/article"},
    {{WORD_TILE_NOUN}, "qwirkle/tile"},
    {{WORD_CORRECTION}, "qwirkle/correction"},
};

Meaning qwirkle_word_meaning(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ENTRIES); i++)
        if (lexicon_has(ENTRIES[i].list, word))
            return ENTRIES[i].meaning;
    return (Meaning){WORD_UNKNOWN};
}

Meaning qwirkle_word_mistyped(const char *word, WordKind kind)
{
    Meaning found = {WORD_UNKNOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(ENTRIES); i++) {
        if (ENTRIES[i].meaning.kind != kind || !lexicon_has_slip(ENTRIES[i].list, word))
            continue;
        if (found.kind)
            return (Meaning){WORD_UNKNOWN};
        found = ENTRIES[i].meaning;
    }
    return found;
}

static const char *usual_word(Meaning meaning, Language language)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ENTRIES); i++)
        if (ENTRIES[i].meaning.kind == meaning.kind && ENTRIES[i].meaning.value == meaning.value)
            return lexicon_usual(ENTRIES[i].list, language);
    return "";
}

void qwirkle_type_word(Meaning meaning, Language language, GString *out)
{
    g_string_append(out, usual_word(meaning, language));
}

void qwirkle_type_tile(Tile tile, Language language, GString *out)
{
    const char *form = usual_word((Meaning){WORD_FORM, tile_form(tile)}, language);
    const char *colour = usual_word((Meaning){WORD_COLOUR, tile_colour(tile)}, language);
    const char *bent = lexicon_entry("qwirkle/bent colours", language, tile_colour(tile));
    bool bends = bent && lexicon_has("qwirkle/bending forms", form);
    g_string_append_printf(out, "%s %s", bends ? bent : colour, form);
}
