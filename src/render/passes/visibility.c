#include "render/passes/visibility.h"

#include "render/passes/visibility_tile.h"

static rc_visibility measure_box(const rc_stage *stage, rc_rect box)
{
    box =
        rc_rect_overlap(box, (rc_rect){0, 0, stage->lighting->camera.width, stage->lighting->camera.height});
    rc_visibility sums = {0};
    for (int tile = 0; tile < stage->bins.columns * stage->bins.rows; tile++)
        if (!rc_rect_is_empty(rc_rect_overlap(box, rc_bins_window(&stage->bins, tile))))
            sums.pixels += RC_LANES_PICK(rc_sum_visibility)(sums.reaching, stage, tile, box);
    for (size_t i = 0; i < stage->lamp_count; i++)
        sums.reaching[i] = sums.pixels ? sums.reaching[i] / (double)sums.pixels : NAN;
    return sums;
}

rc_status rc_measure_visibility(rc_visibility *out, const rc_rect *boxes, size_t count, const rc_mesh *mesh,
                                const rc_lighting *lighting, rc_error *err)
{
    rc_tracer *tracer;
    RC_TRY(rc_tracer_create(&tracer, mesh, (rc_triangle_list){.count = mesh->triangle_count}, err));
    rc_stage stage = {
        .mesh = mesh, .lighting = lighting, .lamp_count = lighting->light_count, .shadow_tracer = tracer};
    for (size_t i = 0; i < lighting->light_count; i++)
        stage.lamps[i] = rc_lamp_from_light(lighting, i);
    rc_arena arena = {0};
    const rc_status status = rc_stage_place(&stage, &arena, err);
    if (status == RC_OK) {
#pragma omp parallel for schedule(dynamic)
        for (size_t i = 0; i < count; i++)
            out[i] = measure_box(&stage, boxes[i]);
    }
    rc_arena_free(&arena);
    rc_tracer_free(tracer);
    return status;
}
