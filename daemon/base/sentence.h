/* Text with {holes}, cut into pieces once so that filling it in is quick. */
#pragma once

#include "daemon/base/scope.h"

/* How a hole shows its value: {name:or}, {name:date}, {name:capital}, or several of those. */
typedef enum {
    MANNER_OR = 1 << 0,
    MANNER_DATE = 1 << 1,
    MANNER_CAPITAL = 1 << 2,
    MANNER_TIME = 1 << 3,
} FormatFlags;

/* A sentence is a row of these: some text, then a hole. The last has no hole. */
typedef struct {
    char *text;
    size_t length;
    Name hole;
    FormatFlags flags;
    bool plain; /* the text needs no escaping */
} Sentence;

/* Braces that hold no name are text, so this can't fail. */
Sentence *sentence_parse(const char *text);
void sentence_free(Sentence *sentence);
