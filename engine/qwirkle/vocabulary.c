#include "engine/qwirkle/vocabulary.h"

#include "engine/typed/line.h"

typedef struct {
    Meaning meaning;
    const char *words[LANGUAGES]; /* joined by "|", the usual one first */
} Entry;

static const Entry ENTRIES[] = {
    {{WORD_COLOUR, 0}, {"red", "rood|rode|rooie"}},
    {{WORD_COLOUR, 1}, {"orange", "oranje"}},
    {{WORD_COLOUR, 2}, {"yellow", "geel|gele"}},
    {{WORD_COLOUR, 3}, {"green", "groen|groene"}},
    {{WORD_COLOUR, 4}, {"blue", "blauw|blauwe"}},
    {{WORD_COLOUR, 5}, {"purple|violet", "paars|paarse|lila"}},
    {{WORD_FORM, 0}, {"circle|round|disc|dot", "cirkel|cirkeltje|rondje|rond|bol|bolletje|stip"}},
    {{WORD_FORM, 1}, {"cross|x", "kruis|kruisje"}},
    {{WORD_FORM, 2}, {"diamond|rhombus", "diamant|diamantje|ruit|ruitje|wybertje"}},
    {{WORD_FORM, 3}, {"square", "vierkant|vierkantje|blokje"}},
    {{WORD_FORM, 4}, {"star|starburst", "ster|sterretje"}},
    {{WORD_FORM, 5},
     {"clover|club|flower", "klaver|klavertje|klaverblad|klavertjevier|bloem|bloemetje"}},
    {{WORD_DIRECTION, GO_RIGHT}, {"right|rightwards|across|east", "rechts|rechtsaf|oost"}},
    {{WORD_DIRECTION, GO_DOWN}, {"down|downward|downwards|south", "omlaag|beneden|neer|zuid"}},
    {{WORD_DIRECTION, GO_LEFT}, {"left|leftwards|west", "links|linksaf"}},
    {{WORD_DIRECTION, GO_UP}, {"up|upward|upwards|north", "omhoog|boven|noord"}},
    {{WORD_SWAP}, {"swap|swop|exchange|trade", "ruil|ruilen|wissel|wisselen|omruilen|inruilen"}},
    {{WORD_PASS}, {"pass", "pas|passen"}},
    {{WORD_ALL}, {"all|everything", "alles|allemaal"}},
    {{WORD_FILLER},
     {"and|then|the|my|play|place|put|lay|open|number|@",
      "en|dan|de|het|mijn|speel|leg|zet|plaats|nummer|nr"}},
    {{WORD_TOWARDS}, {"on|at|to|onto|in|from|going", "op|naar|vanaf|vak|vakje|veld"}},
    {{WORD_ARTICLE}, {"a|an", "een"}},
    {{WORD_TILE_NOUN}, {"tile|tiles", "steen|stenen|steentje|steentjes|tegel|tegels"}},
    {{WORD_CORRECTION},
     {"meant|mean|instead|actually|rather|correction|oops|wait|make",
      "bedoel|bedoelde|toch|liever|correctie|oeps|wacht|maak"}},
};

/* Before a "de" word a Dutch colour bends: "rode ster", but "rood kruis". */
static const char *const BENT_COLOURS[COLOURS] = {"rode",   "oranje", "gele",
                                                  "groene", "blauwe", "paarse"};
static const bool BENDS_COLOUR[FORMS] = {true, false, true, false, true, true};

Meaning qwirkle_word_meaning(const char *word)
{
    for (size_t i = 0; word && i < G_N_ELEMENTS(ENTRIES); i++)
        for (Language language = 0; language < LANGUAGES; language++)
            if (typed_is_one_of(word, ENTRIES[i].words[language]))
                return ENTRIES[i].meaning;
    return (Meaning){WORD_UNKNOWN};
}

void qwirkle_type_word(Meaning meaning, Language language, GString *out)
{
    for (size_t i = 0; meaning.kind != WORD_UNKNOWN && i < G_N_ELEMENTS(ENTRIES); i++) {
        const char *words = ENTRIES[i].words[language];
        if (ENTRIES[i].meaning.kind == meaning.kind && ENTRIES[i].meaning.value == meaning.value)
            g_string_append_len(out, words, (gssize)strcspn(words, "|"));
    }
}

void qwirkle_type_tile(Tile tile, Language language, GString *out)
{
    if (language == LANGUAGE_NL && BENDS_COLOUR[tile_form(tile)])
        g_string_append(out, BENT_COLOURS[tile_colour(tile)]);
    else
        qwirkle_type_word((Meaning){WORD_COLOUR, tile_colour(tile)}, language, out);
    qwirkle_type_word((Meaning){WORD_FORM, tile_form(tile)}, language, g_string_append_c(out, ' '));
}
