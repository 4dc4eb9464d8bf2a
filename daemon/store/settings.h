/* turnpost.conf, fixed while threads run. docs/hosts/settings.md explains each. Unset text is NULL.
 */
#pragma once

#include "engine/phrase.h"

typedef struct {
    struct {
        char *name, *url;
        Language language;
        GTimeZone *timezone;
        bool public, web;
    } club;
    struct {
        char *from, *reply;
        bool plus;
        char *smtp, *smtp_user, *smtp_password;
        char *imap, *imap_user, *imap_password;
        gint64 imap_every;
        bool imap_delete;
        char *ca_file;
        gint64 daily_limit; /* 0 is none */
        char *dns, *autoconfig;
    } mail;
    struct {
        char *secret, *mailgun_key;
    } inbound;
    struct {
        gint64 per_minute;
    } limits;
    struct {
        gint64 keep, weekly, monthly;
    } backup;
    struct {
        GStrv extra_hosts; /* each HOST:PORT, in lower case */
    } push;
} Settings;

/* The defaults. */
Settings *settings_new(void);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* `key` is "section.name". An empty value is the default. The error says what is allowed. */
bool settings_set(Settings *settings, const char *key, const char *value, GError **error);

/* Whether its value must never be shown. */
bool settings_is_secret(const char *key);

/* An error starts with "NAME:LINE:". */
bool settings_read(Settings *settings, const char *name, GBytes *file, GError **error);

/* Takes "section.key=value", as given to --set. */
bool settings_override(Settings *settings, const char *assignment, GError **error);

/* `file`, which must be readable, with the texts in the object `changes` set by their keys. A
 * setting takes the line that sets it, or else its example's; all other lines stay. */
GBytes *settings_rewrite(GBytes *file, json_t *changes, GError **error);
