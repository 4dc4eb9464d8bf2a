/* Who is asking, and whether they get as far as the route's handler. */
#pragma once

#include "daemon/web/request.h"

#define SESSION_COOKIE "turnpost"
#define LANGUAGE_COOKIE "turnpost_language" /* a visitor's choice; a member has a setting */

/* From the headers alone: fills in the request's member, proof and locale. */
void gate_identify(Request *request);
bool gate_admit(Request *request, GError **error);

/* Once the body is in: refuses a form that did not come from one of our pages. */
bool gate_check_form(Request *request, GError **error);

/* What this session's forms must carry as `csrf`, or NULL without a session. */
char *gate_form_token(const Request *request);
