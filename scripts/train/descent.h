/* Moves a network's weights down their gradient. */
#pragma once

#include "base/random.h"
#include "capture/find/net.h"

typedef struct {
    rc_net momentum, squares;
    float *step, *next, *gram, *polynomial; /* room to work in */
} rc_descent;

/* Also gives `net` its first, random weights. */
rc_status rc_descent_start(rc_descent *out, rc_net *net, rc_random *random, rc_arena *arena, rc_error *err);
/* `pace` runs from 0 to 1. */
void rc_descent_step(rc_descent *descent, rc_net *net, const rc_net *gradient, double pace);
