#include "daemon/mail/transport/blame.h"

#include "daemon/mail/parse/text.h"

/* These overrule any status code: hosts also give 5.1.1 for a sender that they don't know, 5.2.1
 * for a rate limit, and 5.2.2 when the sender's own mailbox is full. */
#define ABOUT_US                                                                                   \
    "\\bsender|\\bsending\\b|submission|mail from|from address|your (account|domain|ip|mailbox)|"  \
    "\\brelay(?! recipient)|\\bspf\\b|dkim|dmarc|spam|block|black.?list|\\b(rbl|dnsbl)\\b|"        \
    "reputation|policy|\\brate\\b|too many|authenticat|\\bhelo\\b|client host"

#define NO_SUCH_ADDRESS                                                                            \
    "(user|recipient|mailbox|address|account)( name| is| was)? "                                   \
    "(unknown|not found|not known|does ?n.t exist|(has been )?(disabled|discontinued))|"           \
    "(unknown|invalid|no such|non-?existent) (local )?(user|recipient|mailbox|address|account)|"   \
    "no mailbox here|mailbox unavailable|unroute?able address|doesn.t have an? \\S+ account|"      \
    "domain name not found"

/* An address, a link or a host's name may hold any word. */
static char *without_names(const char *said)
{
    g_auto(GStrv) words = g_strsplit_set(said, " \t\r\n", -1);
    GString *kept = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (**word && !MATCHES("(?-i)@|://|[a-z0-9]\\.[a-z]{2}", *word))
            g_string_append_printf(kept, "%s ", *word);
    return g_string_free(kept, false);
}

/* The subject and detail of the first status code (RFC 3463) that names a cause, such as "1.1" for
 * 5.1.1, or "". */
static char *cause_in(const char *words)
{
    char *cause = text_capture(
        PATTERN("(?<![\\w.])[45]\\.(?![0-5]\\.0\\b)(\\d\\.\\d{1,3})(?!\\.?\\d)"), words);
    return cause ? cause : g_strdup("");
}

Blame blame_for(const char *said, bool permanent)
{
    static const char *const DEAD[] = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1", NULL};
    g_autofree char *words = without_names(said);
    g_autofree char *cause = cause_in(words);
    if (MATCHES(ABOUT_US, words))
        return BLAME_CLUB;
    if (g_str_equal(cause, "2.2") || (!*cause && MATCHES("<<mailbox full>>", words)))
        return BLAME_MAILBOX;
    /* 5.4.4, "unable to route", is also what a server says of a fault in its own settings. */
    bool words_decide = !*cause || g_str_equal(cause, "4.4");
    bool dead = words_decide ? MATCHES(NO_SUCH_ADDRESS, words) : g_strv_contains(DEAD, cause);
    return permanent && dead ? BLAME_ADDRESS : BLAME_CLUB;
}
