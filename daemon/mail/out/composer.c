#include "daemon/mail/out/composer.h"

#include "daemon/base/words.h"
#include "daemon/mail/out/draft.h"
#include "daemon/query/mail.h"

/* Each thread borrows one of the club's six reading connections, and pages need those too. */
enum { MOST_THREADS = 4 };

/* Answers overtake other mail, so more mails may be ready than the outbox looks ahead. */
enum { MOST_JOBS = 12, FRESH_SECONDS = 5 };

typedef enum { JOB_WAITING, JOB_RUNNING, JOB_ABANDONED, JOB_DONE } JobState;

typedef struct {
    Id id;
    Time ordered;
    char *fingerprint;
    JobState state;
    /* While it runs, the rest is its thread's. */
    Mail *mail;
    Composed composed;
    bool readable;
} Job;

struct Composer {
    Club *club;
    GPtrArray *threads;
    GMutex lock; /* for what follows, and for the state of each job */
    GCond ordered, done;
    GQueue jobs; /* in the order in which they are wanted */
    bool stopping;
};

static void job_free(Job *job)
{
    g_free(job->fingerprint);
    mail_free(job->mail);
    g_bytes_unref(job->composed.mime);
    g_free(job->composed.to);
    g_free(job->composed.trouble);
    g_free(job);
}

static void compose(Club *club, Job *job)
{
    g_auto(ReadTx) tx = read_begin(club, job->mail->member);
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = draft_write(&tx, job->mail, &error);
    job->readable = read_end(&tx, NULL);
    if (draft) {
        job->composed.to = g_strdup(draft->member->email);
        job->composed.mime = draft_to_mime(club, job->mail, draft);
    } else {
        job->composed.trouble = words_for_error(&(Locale){LANGUAGE_EN}, error);
    }
}

static Job *first_waiting(const Composer *composer)
{
    for (const GList *each = composer->jobs.head; each; each = each->next)
        if (((Job *)each->data)->state == JOB_WAITING)
            return each->data;
    return NULL;
}

static void *run(void *data)
{
    Composer *composer = data;
    g_mutex_lock(&composer->lock);
    while (!composer->stopping) {
        Job *job = first_waiting(composer);
        if (!job) {
            g_cond_wait(&composer->ordered, &composer->lock);
            continue;
        }
        job->state = JOB_RUNNING;
        g_mutex_unlock(&composer->lock);
        compose(composer->club, job);
        g_mutex_lock(&composer->lock);
        if (job->state == JOB_ABANDONED)
            job_free(job);
        else
            job->state = JOB_DONE;
        g_cond_signal(&composer->done);
    }
    g_mutex_unlock(&composer->lock);
    return NULL;
}

Composer *composer_new(Club *club)
{
    Composer *composer = g_new0(Composer, 1);
    composer->club = club;
    composer->threads = g_ptr_array_new();
    g_mutex_init(&composer->lock);
    g_cond_init(&composer->ordered);
    g_cond_init(&composer->done);
    while (composer->threads->len < MIN(g_get_num_processors(), MOST_THREADS))
        g_ptr_array_add(composer->threads, g_thread_new("composer", run, composer));
    return composer;
}

void composer_free(Composer *composer)
{
    g_mutex_lock(&composer->lock);
    composer->stopping = true;
    g_cond_broadcast(&composer->ordered);
    g_mutex_unlock(&composer->lock);
    for (guint i = 0; i < composer->threads->len; i++)
        g_thread_join(composer->threads->pdata[i]);
    g_ptr_array_unref(composer->threads);
    g_queue_clear_full(&composer->jobs, (GDestroyNotify)job_free);
    g_mutex_clear(&composer->lock);
    g_cond_clear(&composer->ordered);
    g_cond_clear(&composer->done);
    g_free(composer);
}

guint composer_look_ahead(const Composer *composer)
{
    return 2 * composer->threads->len;
}

/* What can change about a mail and its recipient while it is queued, as one text. */
static char *fingerprint(ReadTx *tx, const Mail *mail)
{
    g_autoptr(Member) member = query_mail_recipient(tx, mail);
    const Member *to = member ? member : &(Member){0};
    json_auto_t *parts = json_pack("[s?, s?, i, i, i, O?, s?, s?, s?, s?]", mail->token,
                                   mail->link_secret, mail->turn, mail->events, mail->tries,
                                   mail->data, to->name, to->email, to->language, to->timezone);
    return json_dumps(parts, JSON_COMPACT);
}

static Job *find(const Composer *composer, Id id)
{
    for (const GList *each = composer->jobs.head; each; each = each->next)
        if (((Job *)each->data)->id == id)
            return each->data;
    return NULL;
}

static void drop(Composer *composer, Job *job)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&composer->lock);
    g_queue_remove(&composer->jobs, job);
    if (job->state == JOB_RUNNING)
        job->state = JOB_ABANDONED;
    else
        job_free(job);
}

static void drop_stale(Composer *composer, Time now)
{
    for (const GList *each = composer->jobs.head; each;) {
        Job *job = each->data;
        each = each->next;
        if (ABS(now - job->ordered) > FRESH_SECONDS)
            drop(composer, job);
    }
}

/* The job gets a Mail of its own, since rendering shares the parts of its data. */
static Job *job_new(ReadTx *tx, Id id)
{
    Job job = {id, tx->now, .mail = query_mail(tx, id)};
    if (!job.mail)
        return NULL;
    job.fingerprint = fingerprint(tx, job.mail);
    return g_memdup2(&job, sizeof job);
}

/* Moves it to that place in the queue, or adds it there. */
static void place(Composer *composer, Job *job, guint position)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&composer->lock);
    g_queue_remove(&composer->jobs, job);
    g_queue_push_nth(&composer->jobs, job, (int)position);
    if (job->state == JOB_WAITING)
        g_cond_signal(&composer->ordered);
}

static void drop_if_changed(Composer *composer, ReadTx *tx, const Mail *mail)
{
    Job *job = find(composer, mail->id);
    g_autofree char *present = job ? fingerprint(tx, mail) : NULL;
    if (job && (!present || g_strcmp0(present, job->fingerprint) != 0))
        drop(composer, job);
}

/* Only this thread changes the queue, so it reads it without the lock. */
void composer_order(Composer *composer, ReadTx *tx, const Mail *next, const GArray *later)
{
    drop_stale(composer, tx->now);
    if (!next)
        return;
    drop_if_changed(composer, tx, next);
    for (guint i = 0; i <= later->len; i++) {
        Id id = i ? g_array_index(later, Id, i - 1) : next->id;
        Job *job = find(composer, id);
        if (!job && (i == 0 || composer->jobs.length < MOST_JOBS))
            job = job_new(tx, id);
        if (job)
            place(composer, job, i);
    }
}

bool composer_take(Composer *composer, Id id, Composed *composed)
{
    Job *job = find(composer, id);
    if (!job)
        return false;
    g_mutex_lock(&composer->lock);
    while (job->state != JOB_DONE)
        g_cond_wait(&composer->done, &composer->lock);
    g_mutex_unlock(&composer->lock);
    bool readable = job->readable;
    if (readable) {
        *composed = job->composed;
        job->composed = (Composed){0};
    }
    drop(composer, job);
    return readable;
}
