/* Starting libcurl, which older versions allow only one thread at a time to do. */
#pragma once

/* Call it before the first transfer. Later calls do nothing. */
void libcurl_start(void);
