/* Checking a club's mail settings by using them. */
#pragma once

#include <stdatomic.h>

#include "daemon/store/club.h"

/* In the order in which they are taken. A step that an earlier fault makes useless is left out. */
typedef enum {
    DOCTOR_MAILBOX,    /* log in to IMAP */
    DOCTOR_SENDING,    /* hand a mail to SMTP */
    DOCTOR_ROUND_TRIP, /* wait for it to come back */
    DOCTOR_PLUS,       /* the same for a plus address */
    DOCTOR_REAL_MAIL,  /* a mail to DoctorPlan.to */
    DOCTOR_DNS,        /* SPF and DMARC */
} DoctorStep;

typedef enum { DOCTOR_BEGUN, DOCTOR_FINE, DOCTOR_NOTE, DOCTOR_MEND } DoctorVerdict;

typedef struct {
    DoctorStep step;
    DoctorVerdict verdict;
    json_t *phrase;     /* what is being done, or was found and what to do; it names no setting */
    const char *detail; /* NULL, or English with the server's words and the setting to change */
} DoctorFinding;

typedef struct {
    const Settings *settings; /* those to try, which need not be the club's */
    int seconds;              /* the longest wait for the test mails */
    bool choose_plus;  /* the caller will set mail.plus from the result, so neither is wrong */
    const char *to;    /* NULL, or a person's address to send a mail to */
    Language language; /* of that mail */
    bool check_dns;
    const char *dns_server;       /* "IPV4:PORT", or NULL for the system's */
    const atomic_bool *cancelled; /* may be NULL; heeded between calls to a server */

    /* Called in doctor_examine's thread. The finding is borrowed. */
    void (*report)(const DoctorFinding *finding, void *data);
    void *data;
} DoctorPlan;

typedef struct {
    bool works; /* it came to its end, and nothing is to be mended */
    bool plus;  /* plus addresses work */
} DoctorResult;

/* Blocks, and may run in any thread, with or without the daemon. */
DoctorResult doctor_examine(Club *club, const DoctorPlan *plan);

/* Whether a process is serving the club. */
bool doctor_daemon_runs(const Club *club);
