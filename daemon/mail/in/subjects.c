/* Every table of mail commands. command.h says what a new command needs. */
#include "daemon/mail/in/command.h"

extern const MailSubject BASIC_MAIL, LOOKUP_MAIL, NEWCOMER_MAIL;
extern const MailSubject CONTESTS_MAIL, FRIENDLIES_MAIL, TABLE_RESULTS_MAIL, ACCOUNT_MAIL;
extern const MailSubject PERSONAL_DATA_MAIL, ADVANCE_MAIL;
extern const MailSubject AGENDA_MAIL;

extern const MailSubject EVENING_MAIL;

const MailSubject *const MAIL_SUBJECTS[] = {
    &BASIC_MAIL,         &LOOKUP_MAIL,        &NEWCOMER_MAIL, &CONTESTS_MAIL,
    &FRIENDLIES_MAIL,    &TABLE_RESULTS_MAIL, &EVENING_MAIL,  &ACCOUNT_MAIL,
    &PERSONAL_DATA_MAIL, &ADVANCE_MAIL,       &AGENDA_MAIL,   NULL,
};
