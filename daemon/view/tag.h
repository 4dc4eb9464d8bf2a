/* Reading what stands between one tag's braces. */
#pragma once

#include "daemon/view/syntax.h"

/* Fills in `node` from any tag but a comment or a closing one. */
bool tag_read(const Token *tag, Node *node, GError **error);

/* The tag's first word, by which an opening tag and its closing tag are matched. */
char *tag_first_word(const Token *tag);
