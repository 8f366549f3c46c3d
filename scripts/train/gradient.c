#include "gradient.h"

#include "capture/find/product.h"

/* The loss is the cross-entropy of `face` and `skin`, the size of the turn's error, and for each landmark the
 * negative log likelihood of its miss under a Laplace law of the error that the cell expects. */
#define FACE_WEIGHT 2.0
#define EMPTY_WEIGHT 0.5
#define SKIN_WEIGHT 0.06
#define TURN_WEIGHT 2.0

static void judge_landmark(rc_vote *slope, const rc_vote *vote, int k, rc_vec2 wanted_cells, double weight)
{
    const double dx = vote->landmarks[k].x - wanted_cells.x, dy = vote->landmarks[k].y - wanted_cells.y;
    const double miss = sqrt(dx * dx + dy * dy + 1e-4),
                 expected = exp(rc_clamp(vote->landmarks[k].log_error, -4, 3));
    /* Between the likelihood's 1 / expected, which would neglect hard faces, and no weighting. */
    const double pull = weight * 2 / sqrt(expected) / miss;
    slope->landmarks[k].x = (float)(pull * dx);
    slope->landmarks[k].y = (float)(pull * dy);
    slope->landmarks[k].log_error = (float)(0.5 * weight * rc_max(1 - miss / expected, -4));
}

static void judge_skin(rc_vote *slope, const rc_vote *vote, const rc_lesson *lesson, int column, int row)
{
    for (int j = 0; j < RC_SKIN_SAMPLES; j++) {
        for (int i = 0; i < RC_SKIN_SAMPLES; i++) {
            const int x = (int)((column + (i + 0.5) / RC_SKIN_SAMPLES) * RC_NET_CELL_PX);
            const int y = (int)((row + (j + 0.5) / RC_SKIN_SAMPLES) * RC_NET_CELL_PX);
            const double wanted = lesson->skin[y * lesson->picture.width + x];
            slope->skin[j][i] = (float)(SKIN_WEIGHT * (rc_chance_from_log_odds(vote->skin[j][i]) - wanted));
        }
    }
}

void rc_votes_judge(rc_image *slopes, rc_score *score, const rc_image *votes, const rc_net_design *design,
                    const rc_lesson *lesson)
{
    memset(slopes->values, 0, rc_image_pixels(slopes) * (size_t)slopes->channels * sizeof(float));
    const rc_vec2 middle = rc_face_middle(lesson->landmarks_px);
    for (int row = 0; row < votes->height - 2; row++) {
        for (int column = 0; column < votes->width - 2; column++) {
            const rc_vote *vote = rc_vote_at(votes, column, row);
            rc_vote *slope = rc_vote_at(slopes, column, row);
            const rc_vec2 centre = rc_cell_centre(column, row);
            const double away = lesson->has_face ? rc_distance_px(centre, middle) / design->face_px : 1;
            const double chance = rc_chance_from_log_odds(vote->face);
            const bool central = away < RC_VOTE_MIDDLE_REACH;
            if (central) {
                slope->face = (float)(FACE_WEIGHT * (chance - 1));
                slope->turn =
                    (float)(TURN_WEIGHT *
                            rc_clamp(20 * (vote->turn - lesson->turn_deg / RC_VOTE_TURN_DEG), -1, 1));
                score->face_loss += 1 - chance;
            } else if (away > 1.7 * RC_VOTE_MIDDLE_REACH) {
                slope->face = (float)((EMPTY_WEIGHT + FACE_WEIGHT * chance) * chance);
                score->face_loss += chance;
            }
            if (!lesson->has_face)
                continue;
            judge_skin(slope, vote, lesson, column, row);
            for (int k = 0; k < RC_FACE_LANDMARK_COUNT; k++) {
                const rc_vec2 at = lesson->landmarks_px[k];
                const double near =
                    1 - rc_distance_px(centre, at) / (1.15 * RC_VOTE_LANDMARK_REACH * design->face_px);
                const rc_vec2 wanted = {(at.x - centre.x) / RC_NET_CELL_PX,
                                        (at.y - centre.y) / RC_NET_CELL_PX};
                if (near > 0 || central)
                    judge_landmark(slope, vote, k, wanted, rc_max(near, 0) * 0.6 + 0.08);
            }
        }
    }
    score->lessons++;
    if (!lesson->has_face)
        return;
    const rc_sighting face = rc_votes_count(votes, design, middle);
    for (int k = 0; k < RC_FACE_LANDMARK_COUNT; k++)
        score->landmark_error += rc_distance_px(face.landmarks_px[k], lesson->landmarks_px[k]) /
                                 rc_face_size(lesson->landmarks_px) / RC_FACE_LANDMARK_COUNT;
    score->turn_error_deg += fabs(face.turn_deg - lesson->turn_deg);
    score->faces++;
}

void rc_net_transpose(rc_net *transposed, const rc_net *net)
{
    for (int layer = 0; layer < net->design->layer_count; layer++) {
        const int depth = 3 * rc_layer_inputs(net->design, layer),
                  channels = net->design->layers[layer].channels;
        for (int run = 0; run < 3; run++)
            for (int k = 0; k < depth; k++)
                for (int c = 0; c < channels; c++)
                    transposed->weights[layer][(run * channels + c) * depth + k] =
                        net->weights[layer][(run * depth + k) * channels + c];
    }
}

/* Drops the slope where the layer was clamped, and sums it for the biases. */
static void pass_clamp(float *bias_gradient, rc_image *slope, const rc_image *map, bool clamped)
{
    const int channels = map->channels;
    for (size_t i = 0; i < rc_image_pixels(map); i++) {
        float *s = slope->values + i * (size_t)channels;
        const float *value = map->values + i * (size_t)channels, floor = clamped ? 0 : -INFINITY;
#pragma omp simd
        for (int c = 0; c < channels; c++) {
            s[c] = value[c] > floor ? s[c] : 0;
            bias_gradient[c] += s[c];
        }
    }
}

void rc_net_add_gradient(rc_net *gradient, rc_net_maps *slopes, const rc_net_maps *maps,
                         const rc_net *transposed)
{
    const rc_net_design *design = gradient->design;
    for (int layer = design->layer_count - 1; layer >= 0; layer--) {
        const rc_image *in = &maps->maps[layer];
        rc_image *out = &slopes->maps[layer + 1], *back = &slopes->maps[layer];
        const int stride = design->layers[layer].stride, depth = 3 * in->channels, channels = out->channels;
        const int width = out->width - 2, height = out->height - 2, taps = depth * channels;
        pass_clamp(gradient->weights[layer] + 3 * taps, out, &maps->maps[layer + 1],
                   layer + 1 < design->layer_count);
        const rc_product by_weight = {.rows = depth,
                                      .columns = channels,
                                      .runs = height,
                                      .depth = width,
                                      .out_row = channels,
                                      .a_row = 1,
                                      .a_run = stride * in->width * in->channels,
                                      .a_k = stride * in->channels,
                                      .b_run = out->width * channels};
        for (int run = 0; run < 3; run++)
            RC_LANES_PICK(rc_product_add)
        (gradient->weights[layer] + run * taps, rc_image_at(in, 0, run), rc_image_at(out, 1, 1), &by_weight);
        if (layer == 0)
            break;
        const size_t size = rc_image_pixels(back) * (size_t)back->channels * sizeof(float);
        if (rc_layer_adds_input(design, layer))
            memcpy(back->values, out->values, size);
        else
            memset(back->values, 0, size);
        const rc_product by_input = {.rows = width,
                                     .columns = depth,
                                     .runs = 1,
                                     .depth = channels,
                                     .out_row = stride * in->channels,
                                     .a_row = channels,
                                     .a_k = 1};
        for (int run = 0; run < 3; run++)
            for (int y = 0; y < height; y++)
                RC_LANES_PICK(rc_product_add)
        (rc_image_at(back, 0, y * stride + run), rc_image_at(out, 1, y + 1),
         transposed->weights[layer] + run * taps, &by_input);
    }
}
