/* Why a mail didn't go out or come in, in the reader's language.
 *
 * The reason is stored as the English sentence that the log and the API have. It is recognised by
 * the English entries "trouble.*" in mail-desk.po. Any other text, such as a bounce's, is quoted.
 */
#pragma once

#include <jansson.h>

/* Replaces each string named `trouble`, `last_trouble` or `why`, at any depth, with a phrase. */
void mail_troubles_to_phrases(json_t *json);
