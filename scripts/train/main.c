/* Trains the face finder's networks from rigcal's own head; `make train-find` runs it (docs/find.md).
 *
 *     train-find draw COUNT PLATES
 *     train-find spotter|marker STEPS PLATES WEIGHTS
 */
#include "os/file.h"

#include "capture/find/glance.h"
#include "descent.h"
#include "gradient.h"
#include <stdlib.h>
#include <string.h>

enum { LESSONS_TO_A_STEP = 24, REPORTS = 20 };

static rc_status save(const char *path, const void *bytes, size_t size, rc_error *err)
{
    rc_output output;
    RC_TRY(rc_output_open(&output, path, err));
    fwrite(bytes, 1, size, output.stream);
    return rc_output_close(&output, 1, RC_OK, err);
}

static rc_status draw(size_t count, const char *path, rc_arena *arena, rc_error *err)
{
    rc_plate *plates;
    RC_ALLOC(plates, arena, count, err);
    RC_TRY(rc_plates_draw(plates, count, err));
    return save(path, plates, count * sizeof *plates, err);
}

static rc_status save_weights(const char *path, const rc_net *net, rc_arena *arena, rc_error *err)
{
    uint8_t *bytes;
    RC_ALLOC(bytes, arena, 2 * net->weight_count, err);
    for (size_t i = 0; i < net->weight_count; i++) {
        const float units = roundf(net->weights[0][i] / RC_NET_WEIGHT_UNIT);
        if (!(fabsf(units) <= INT16_MAX))
            return rc_fail(err, RC_ERR_DATA, "%s: a weight grew to %g, which cannot be stored", path,
                           net->weights[0][i]);
        const uint16_t stored = (uint16_t)(int16_t)units;
        bytes[2 * i] = (uint8_t)stored;
        bytes[2 * i + 1] = (uint8_t)(stored >> 8);
    }
    return save(path, bytes, 2 * net->weight_count, err);
}

static rc_status train(rc_net *net, size_t steps, const rc_plate *plates, size_t plate_count, rc_arena *arena,
                       rc_error *err)
{
    const rc_net_design *design = net->design;
    rc_random random = {2077};
    rc_net gradient, transposed;
    rc_net_maps maps, slopes;
    rc_lesson lesson;
    rc_descent descent;
    RC_TRY(rc_net_create(&gradient, design, arena, err));
    RC_TRY(rc_net_create(&transposed, design, arena, err));
    RC_TRY(rc_net_maps_create(&maps, design, design->side_px, design->side_px, arena, err));
    RC_TRY(rc_net_maps_create(&slopes, design, design->side_px, design->side_px, arena, err));
    RC_TRY(rc_lesson_create(&lesson, design, arena, err));
    RC_TRY(rc_descent_start(&descent, net, &random, arena, err));
    rc_score score = {0};
    for (size_t step = 1; step <= steps; step++) {
        memset(gradient.weights[0], 0, gradient.weight_count * sizeof(float));
        rc_net_transpose(&transposed, net);
        for (int i = 0; i < LESSONS_TO_A_STEP; i++) {
            rc_lesson_draw(&lesson, design, &plates[rc_random_bits(&random) % plate_count], &random);
            rc_glance_normalise(&maps.maps[0], &lesson.picture);
            rc_votes_judge(&slopes.maps[design->layer_count], &score, rc_net_run(&maps, net), design,
                           &lesson);
            rc_net_add_gradient(&gradient, &slopes, &maps, &transposed);
        }
        const double left = 1 - (double)step / (double)steps;
        rc_descent_step(&descent, net, &gradient, rc_min(rc_min((double)step / 40, 1), left / 0.8 + 0.01));
        if (step * REPORTS / steps == (step - 1) * REPORTS / steps)
            continue;
        fprintf(stderr, "%s, step %zu: landmarks %.2f %%, turn %.1f degrees, %.2f cells mistaken\n",
                design->name, step, 100 * score.landmark_error / score.faces,
                score.turn_error_deg / score.faces, score.face_loss / score.lessons);
        score = (rc_score){0};
    }
    return RC_OK;
}

static rc_status run(int argc, char **argv, rc_arena *arena, rc_error *err)
{
    const size_t count = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    if (argc == 4 && count && strcmp(argv[1], "draw") == 0)
        return draw(count, argv[3], arena, err);
    const rc_net_design *design =
        argc == 5 && strcmp(argv[1], rc_spotter.name) == 0 ? &rc_spotter : &rc_marker;
    if (argc != 5 || !count || strcmp(argv[1], design->name) != 0)
        return rc_fail(err, RC_ERR_USAGE,
                       "expected draw COUNT PLATES, or spotter|marker STEPS PLATES WEIGHTS");
    rc_net net;
    RC_TRY(rc_net_create(&net, design, arena, err));
    rc_bytes plates;
    RC_TRY(rc_file_read(&plates, argv[3], SIZE_MAX / 2, err));
    const rc_status status =
        plates.size && plates.size % sizeof(rc_plate) == 0
            ? train(&net, count, (const rc_plate *)plates.data, plates.size / sizeof(rc_plate), arena, err)
            : rc_fail(err, RC_ERR_FORMAT, "%s: not a file of plates from this build", argv[3]);
    rc_bytes_free(&plates);
    return status == RC_OK ? save_weights(argv[4], &net, arena, err) : status;
}

int main(int argc, char **argv)
{
    rc_arena arena = {0};
    rc_error err;
    const rc_status status = run(argc, argv, &arena, &err);
    rc_arena_free(&arena);
    if (status != RC_OK)
        fprintf(stderr, "train-find: %s\n", err.message);
    return status == RC_OK ? 0 : 2;
}
