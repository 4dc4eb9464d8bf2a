/* The languages, one for each folder in templates/words/. The build makes generated/languages.c
 * from those folders. */
#pragma once

#include <stdbool.h>

/* From 0 up to LANGUAGES. English is first, and supplies whatever another language lacks. */
typedef int Language;
enum { LANGUAGE_EN, MOST_LANGUAGES = 16 };
extern const int LANGUAGES;

/* The name of its folder, such as "en". */
const char *language_code(Language language);
bool language_find(const char *code, Language *language);

/* All codes, as an English message lists them. */
extern const char LANGUAGE_CHOICE[];

typedef struct {
    const char *code;
    int (*plural_form)(unsigned long count); /* the rule of its Plural-Forms header */
} LanguageFolder;
extern const LanguageFolder LANGUAGE_FOLDERS[];

/* The lines of all word lists (engine/typed/lexicon.h), up to one without text. */
typedef struct {
    Language language;
    const char *text;
} WordListLine;
extern const WordListLine WORD_LIST_LINES[];
