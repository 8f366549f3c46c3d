/* A stream of items of any length, worked on by every OpenMP thread and delivered in order, in constant
 * memory. */
#pragma once

#include <rigcal/error.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    /* Starts a zeroed item, or clears *more. One call at a time; it may block without holding up the rest. */
    rc_status (*take)(void *context, void *item, size_t index, bool *more, rc_error *err);
    /* Any number of calls at once. */
    void (*work)(void *context, void *item);
    /* One call at a time, in order. */
    rc_status (*deliver)(void *context, void *item, rc_error *err);
    /* Called for every item that was worked on, delivered or not. */
    void (*release)(void *item);
    size_t item_size;
    void *context;
} rc_pipeline;

/* After `take` fails, the items before it are still delivered. After `deliver` fails, no more are. */
rc_status rc_pipeline_run(const rc_pipeline *pipeline, rc_error *err);
