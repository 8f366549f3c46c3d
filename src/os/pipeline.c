#include "os/pipeline.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS_PER_THREAD = 4 }; /* how far the others may run ahead of one slow item */

typedef struct {
    const rc_pipeline *pipeline;
    size_t slot_count;
    char *items;

    pthread_mutex_t intake; /* guards the next four */
    size_t taken;
    bool more;
    rc_status take_status;
    rc_error take_error;

    pthread_mutex_t outlet; /* guards the rest */
    pthread_cond_t slot_freed;
    bool *finished; /* for each slot */
    size_t delivered;
    rc_status status;
    rc_error *err;
} run;

static void *item_at(const run *state, size_t index)
{
    return state->items + index % state->slot_count * state->pipeline->item_size;
}

/* False once delivery has failed. */
static bool wait_for_slot(run *state)
{
    pthread_mutex_lock(&state->outlet);
    while (state->taken - state->delivered == state->slot_count)
        pthread_cond_wait(&state->slot_freed, &state->outlet);
    const bool wanted = state->status == RC_OK;
    pthread_mutex_unlock(&state->outlet);
    return wanted;
}

static bool take(run *state, size_t *index)
{
    const rc_pipeline *pipeline = state->pipeline;
    pthread_mutex_lock(&state->intake);
    *index = state->taken;
    state->more = state->more && wait_for_slot(state);
    if (state->more) {
        void *item = memset(item_at(state, *index), 0, pipeline->item_size);
        state->take_status =
            pipeline->take(pipeline->context, item, *index, &state->more, &state->take_error);
        state->more = state->more && state->take_status == RC_OK;
    }
    const bool taken = state->more;
    state->taken += taken;
    pthread_mutex_unlock(&state->intake);
    return taken;
}

/* Delivers this item if it is next, and any finished ones that were waiting for it. */
static void finish(run *state, size_t index)
{
    const rc_pipeline *pipeline = state->pipeline;
    pthread_mutex_lock(&state->outlet);
    state->finished[index % state->slot_count] = true;
    for (; state->finished[state->delivered % state->slot_count]; state->delivered++) {
        void *item = item_at(state, state->delivered);
        if (state->status == RC_OK)
            state->status = pipeline->deliver(pipeline->context, item, state->err);
        pipeline->release(item);
        state->finished[state->delivered % state->slot_count] = false;
    }
    pthread_cond_signal(&state->slot_freed);
    pthread_mutex_unlock(&state->outlet);
}

rc_status rc_pipeline_run(const rc_pipeline *pipeline, rc_error *err)
{
    const size_t slot_count = SLOTS_PER_THREAD * (size_t)omp_get_max_threads();
    run state = {
        .pipeline = pipeline,
        .slot_count = slot_count,
        .items = calloc(slot_count, pipeline->item_size),
        .intake = PTHREAD_MUTEX_INITIALIZER,
        .more = true,
        .outlet = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
        .finished = calloc(slot_count, sizeof(bool)),
        .err = err,
    };
    if (state.items && state.finished) {
#pragma omp parallel
        for (size_t index; take(&state, &index); finish(&state, index))
            pipeline->work(pipeline->context, item_at(&state, index));
    } else {
        state.status = rc_fail_memory(err);
    }
    free(state.items);
    free(state.finished);
    if (state.status == RC_OK && state.take_status != RC_OK)
        return rc_fail(err, state.take_status, "%s", state.take_error.message);
    return state.status;
}
