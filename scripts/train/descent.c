/* Muon (Jordan and others, 2024) for the inner layers, whose steps it makes orthogonal, and Adam for the
 * rest. */
#include "descent.h"

#include <gsl/gsl_cblas.h>
#include <string.h>

#define MUON_RATE 0.022
#define ADAM_RATE 0.002
#define DECAY 0.02 /* of the weights, for each unit of rate */

rc_status rc_descent_start(rc_descent *out, rc_net *net, rc_random *random, rc_arena *arena, rc_error *err)
{
    const rc_net_design *design = net->design;
    RC_TRY(rc_net_create(&out->momentum, design, arena, err));
    RC_TRY(rc_net_create(&out->squares, design, arena, err));
    float **room[] = {&out->step, &out->next, &out->gram, &out->polynomial};
    for (size_t i = 0; i < RC_COUNT(room); i++)
        RC_ALLOC(*room[i], arena, net->weight_count, err);
    for (int layer = 0; layer + 1 < design->layer_count; layer++) {
        const int taps = 9 * rc_layer_inputs(design, layer);
        const double spread = sqrt((rc_layer_adds_input(design, layer) ? 0.2 : 2) / taps);
        for (int i = 0; i < taps * design->layers[layer].channels; i++)
            net->weights[layer][i] = (float)(spread * rc_random_normal(random));
    }
    return RC_OK;
}

/* Brings the singular values of descent->step near 1, by the quintic Newton-Schulz iteration. */
static void orthogonalise(rc_descent *d, int rows, int columns)
{
    const int count = rows * columns;
    cblas_sscal(count, 1 / (cblas_snrm2(count, d->step, 1) + 1e-12f), d->step, 1);
    for (int i = 0; i < 5; i++) {
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, columns, columns, rows, 1, d->step, columns,
                    d->step, columns, 0, d->gram, columns);
        memcpy(d->polynomial, d->gram, (size_t)(columns * columns) * sizeof(float));
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, columns, columns, columns, 2.0315f, d->gram,
                    columns, d->gram, columns, -4.775f, d->polynomial, columns);
        for (int k = 0; k < columns; k++)
            d->polynomial[k * columns + k] += 3.4445f;
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, columns, columns, 1, d->step, columns,
                    d->polynomial, columns, 0, d->next, columns);
        memcpy(d->step, d->next, (size_t)count * sizeof(float));
    }
}

void rc_descent_step(rc_descent *descent, rc_net *net, const rc_net *gradient, double pace)
{
    const rc_net_design *design = net->design;
    for (int layer = 0; layer < design->layer_count; layer++) {
        const int taps = 9 * rc_layer_inputs(design, layer), channels = design->layers[layer].channels;
        const int by_muon = layer + 1 < design->layer_count ? taps * channels : 0;
        float *weights = net->weights[layer], *momentum = descent->momentum.weights[layer];
        float *squares = descent->squares.weights[layer];
        const float *slopes = gradient->weights[layer];
        for (int i = 0; i < (taps + 1) * channels; i++) {
            momentum[i] += 0.08f * (slopes[i] - momentum[i]);
            descent->step[i] = 0.92f * momentum[i] + 0.08f * slopes[i];
            if (i < by_muon)
                continue;
            squares[i] += 0.01f * (slopes[i] * slopes[i] - squares[i]);
            weights[i] -= (float)(pace * ADAM_RATE) * momentum[i] / (sqrtf(squares[i]) + 1e-6f);
        }
        if (!by_muon)
            continue;
        orthogonalise(descent, taps, channels);
        for (int i = 0; i < by_muon; i++)
            weights[i] -= (float)(pace * MUON_RATE) * (descent->step[i] + (float)DECAY * weights[i]);
    }
}
