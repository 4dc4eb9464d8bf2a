/* A draft with its headers: who it is from, where replies go, and which thread it is in. */
#pragma once

#include "daemon/mail/out/draft.h"

/* The whole message. Making it again gives the same Message-ID. */
GBytes *envelope_seal(const Club *club, const Mail *mail, const Draft *draft);
