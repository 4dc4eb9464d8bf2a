#include "daemon/model/club_rules.h"

#include "db/note.h"
#include "engine/phrase.h"

const ClubRuleSpec CLUB_RULE_SPECS[CLUB_RULES] = {
    [RULE_BANK_DAYS] = {"bank_days", 7, 1, 365},
    [RULE_BANK_ADDED_HOURS] = {"bank_added_hours", 24, 0, 720},
    [RULE_REMINDER_HOURS] = {"reminder_hours", 24, 1, 240},
    [RULE_REMINDER_PART] = {"reminder_part", 3, 2, 10},
    [RULE_LEAVE_DAYS] = {"leave_days", 30, 0, 365},
    [RULE_GIFT_DAYS] = {"gift_days", 3, 1, 30},
    [RULE_OUTAGE_MINUTES] = {"outage_minutes", 10, 3, 1440},
    [RULE_INVITATION_DAYS] = {"invitation_days", 14, 1, 60},
    [RULE_LADDER_REACH] = {"ladder_reach", 5, 1, 1000},
    [RULE_LADDER_REACH_PERCENT] = {"ladder_reach_percent", 40, 0, 100},
    [RULE_LADDER_OUT] = {"ladder_out", 2, 1, 20},
    [RULE_LADDER_IN] = {"ladder_in", 3, 1, 20},
    [RULE_LADDER_PAIR_DAYS] = {"ladder_pair_days", 7, 0, 365},
    [RULE_LADDER_REST_DAYS] = {"ladder_rest_days", 30, 1, 365},
    [RULE_GROUP_SIZE] = {"group_size", 8, 3, 20},
    [RULE_RATING_START] = {"rating_start", 1500, 100, 3000},
    [RULE_RATING_DEVIATION] = {"rating_deviation", 350, 50, 500},
    [RULE_RATING_VOLATILITY_THOUSANDTHS] = {"rating_volatility_thousandths", 60, 10, 200},
    [RULE_RATING_TAU_HUNDREDTHS] = {"rating_tau_hundredths", 50, 20, 120},
    [RULE_RATING_IDLE_DAYS] = {"rating_idle_days", 30, 1, 365},
};

int club_rule(Db *db, ClubRule rule)
{
    g_autofree char *changed = db_note(db, CLUB_RULE_SPECS[rule].name);
    return changed ? (int)g_ascii_strtoll(changed, NULL, 10) : CLUB_RULE_SPECS[rule].fallback;
}

char *club_default_clock(Db *db)
{
    int hours = club_rule(db, RULE_BANK_ADDED_HOURS);
    return g_strdup_printf("bank=%dd+%d%c", club_rule(db, RULE_BANK_DAYS),
                           hours % 24 ? hours : hours / 24, hours % 24 ? 'h' : 'd');
}

bool club_takes_applicants(Db *db)
{
    g_autofree char *open = db_note(db, JOINING_NOTE);
    return open != NULL;
}

json_t *club_rule_label(ClubRule rule)
{
    g_autofree char *code = g_strconcat("rule.", CLUB_RULE_SPECS[rule].name, NULL);
    return phrase(code, NULL);
}
