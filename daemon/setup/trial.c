#include "daemon/setup/trial.h"

#include "daemon/base/words.h"
#include "daemon/mail/doctor.h"

enum { WAIT_SECONDS = 60 };

struct Trial {
    Club *club;
    Settings *settings;
    char *to;
    GThread *thread;
    atomic_bool cancelled;

    GMutex lock; /* for the rest */
    json_t *steps;
    bool ended;
    DoctorResult result;
};

static void drop_begun(json_t *steps)
{
    size_t last = json_array_size(steps) - 1;
    if (g_strcmp0(field_text(json_array_get(steps, last), "verdict"), "begun") == 0)
        json_array_remove(steps, last);
}

/* One wrong password is refused twice by a host that does both IMAP and SMTP. */
static bool is_told(const json_t *steps, const json_t *phrase)
{
    const Locale english = {LANGUAGE_EN};
    g_autofree char *text = words_say(&english, phrase);
    EACH_ITEM(step, steps) {
        g_autofree char *earlier = words_say(&english, json_object_get(step, "text"));
        if (g_str_equal(earlier, text))
            return true;
    }
    return false;
}

static void report(const DoctorFinding *finding, void *data)
{
    static const char *const VERDICTS[] = {[DOCTOR_BEGUN] = "begun",
                                           [DOCTOR_FINE] = "fine",
                                           [DOCTOR_NOTE] = "note",
                                           [DOCTOR_MEND] = "mend"};
    Trial *trial = data;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&trial->lock);
    drop_begun(trial->steps);
    if (is_told(trial->steps, finding->phrase))
        return;
    json_array_append_new(
        trial->steps, json_pack("{s:s, s:o, s:s?}", "verdict", VERDICTS[finding->verdict], "text",
                                json_deep_copy(finding->phrase), "detail", finding->detail));
}

static void *run(void *data)
{
    Trial *trial = data;
    DoctorResult result =
        doctor_examine(trial->club, &(DoctorPlan){.settings = trial->settings,
                                                  .seconds = WAIT_SECONDS,
                                                  .choose_plus = true,
                                                  .to = trial->to,
                                                  .language = trial->settings->club.language,
                                                  .cancelled = &trial->cancelled,
                                                  .report = report,
                                                  .data = trial});
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&trial->lock);
    drop_begun(trial->steps);
    trial->result = result;
    trial->ended = true;
    return NULL;
}

Trial *trial_start(Club *club, Settings *settings, const char *to)
{
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){club, settings, g_strdup(to), .steps = json_array()};
    g_mutex_init(&trial->lock);
    trial->thread = g_thread_new("trial", run, trial);
    return trial;
}

json_t *trial_progress(Trial *trial)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&trial->lock);
    return json_pack("{s:b, s:b, s:b, s:o}", "running", !trial->ended, "works",
                     trial->result.works && !trial->cancelled, "plus", trial->result.plus, "steps",
                     json_deep_copy(trial->steps));
}

bool trial_cancel(Trial *trial)
{
    trial->cancelled = true;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&trial->lock);
    return trial->ended;
}

void trial_free(Trial *trial)
{
    trial_cancel(trial);
    g_thread_join(trial->thread);
    g_mutex_clear(&trial->lock);
    json_decref(trial->steps);
    settings_free(trial->settings);
    g_free(trial->to);
    g_free(trial);
}
