#include "daemon/club/desk.h"

#include "daemon/base/input.h"
#include "daemon/club/result.h"
#include "daemon/model/club_rules.h"
#include "db/journal.h"
#include "db/note.h"
#include "db/upkeep.h"

char *organiser_reason(WriteTx *tx, const char *typed, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return NULL;
    g_autofree char *reason = input_line(typed);
    if (*reason && g_utf8_strlen(reason, -1) <= LONGEST_REASON)
        return g_steal_pointer(&reason);
    refuse(error, REFUSED_BY_RULES, "result.reason", "{s:i}", "most", LONGEST_REASON);
    return NULL;
}

void club_journal_game(WriteTx *tx, json_t *action, Id game, Id member, const char *reason)
{
    db_journal_add(tx->db, tx->member, action, game, member, reason, tx->now);
    json_decref(action);
}

void club_journal(WriteTx *tx, json_t *action, Id member, const char *reason)
{
    club_journal_game(tx, action, 0, member, reason);
}

static bool read_value(ClubRule rule, const char *typed, int *value, GError **error)
{
    const ClubRuleSpec *spec = &CLUB_RULE_SPECS[rule];
    g_autofree char *tidy = input_line(typed);
    gint64 number = spec->fallback;
    if (*tidy && !g_ascii_string_to_signed(tidy, 10, spec->least, spec->most, &number, NULL))
        return refuse(error, REFUSED_BY_RULES, "rule.out_of_range", "{s:o, s:i, s:i, s:s}", "rule",
                      club_rule_label(rule), "least", spec->least, "most", spec->most, "value",
                      tidy);
    *value = (int)number;
    return true;
}

/* Returns whether it changed. */
static bool set_rule(WriteTx *tx, ClubRule rule, int value)
{
    int before = club_rule(tx->db, rule);
    if (value == before)
        return false;
    g_autofree char *text = g_strdup_printf("%d", value);
    db_note_set(tx->db, CLUB_RULE_SPECS[rule].name, text);
    club_journal(tx,
                 phrase("rule.changed", "{s:o, s:i, s:i}", "rule", club_rule_label(rule), "from",
                        before, "to", value),
                 0, "");
    return true;
}

bool club_rules_change(WriteTx *tx, const json_t *typed, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    bool replay = false;
    for (ClubRule rule = 0; rule < CLUB_RULES; rule++) {
        const char *text = field_text(typed, CLUB_RULE_SPECS[rule].name);
        int value = 0;
        if (text && !read_value(rule, text, &value, error))
            return false;
        replay |= text && set_rule(tx, rule, value) && rule >= RULE_RATING_START;
    }
    if (replay)
        club_ratings_replay(tx);
    return true;
}

bool club_joining_allow(WriteTx *tx, bool open, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    if (open != club_takes_applicants(tx->db))
        club_journal(tx, phrase(open ? "joining.opened" : "joining.shut", NULL), 0, "");
    db_note_set(tx->db, JOINING_NOTE, open ? "open" : NULL);
    return true;
}

void club_probe_storage(WriteTx *tx)
{
    g_autofree char *stamp = g_strdup_printf("%" G_GINT64_FORMAT, g_get_real_time());
    db_note_set(tx->db, "probe", stamp);
}

gint64 club_changes(const WriteTx *tx)
{
    return db_total_changes(tx->db);
}
