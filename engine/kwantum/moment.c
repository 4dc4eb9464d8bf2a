/* Stopping a pending move's effects at the step that a scene asks for. */
#include "engine/kwantum/picture.h"

typedef struct {
    Moment *moment;
    int steps_left;
    Pieces concerned; /* by the move or any step */
} Stepper;

static void hear(const Effect *effect, void *data)
{
    Stepper *stepper = data;
    if (stepper->steps_left <= 0)
        return;
    stepper->steps_left--;
    stepper->concerned |= effect->pieces;
    stepper->moment->table = *effect->table;
    stepper->moment->marked = effect->pieces;
    if (effect->kind == EFFECT_REPEL)
        stepper->moment->marked |= kwantum_tied_to(effect->cause, TIE_OPPOSITION, effect->pieces);
}

static void step_through(const Kwantum *game, Action action, int steps, Moment *moment)
{
    Outlook outlook;
    Kwantum after;
    kwantum_outlook(game, &outlook);
    moment->marked = kwantum_make(&outlook, &action, &moment->table);
    Stepper stepper = {moment, steps, moment->marked};
    kwantum_play(&outlook, &action, &after, &(Listener){hear, &stepper});
    if (stepper.steps_left > 0)
        moment->marked = stepper.concerned;
}

void kwantum_moment(const Kwantum *game, const Scene *scene, Moment *moment)
{
    *moment = (Moment){&game->rules, game->table};
    for (int i = 0; i < scene->marked_count; i++) {
        Action action = action_of(&scene->marked[i]);
        moment->marked |= named_pieces(&action) | flipped_pieces(&action);
    }
    if (scene->pending)
        step_through(game, action_of(scene->pending), scene->step, moment);
    kwantum_survey(moment->rules, &moment->table, &moment->survey);
}
