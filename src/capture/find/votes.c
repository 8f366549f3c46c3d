#include "capture/find/votes.h"

enum { VOTE_CHANNELS = 32 };
_Static_assert(sizeof(rc_vote) <= VOTE_CHANNELS * sizeof(float), "a vote must fit in the last layer");

const rc_net_design rc_spotter = {
    .name = "spotter",
    .face_px = 20,
    .side_px = 64,
    .layer_count = 7,
    .layers = {{16, 2}, {32, 2}, {32, 1}, {32, 2}, {32, 1}, {32, 1}, {VOTE_CHANNELS, 1}},
};

const rc_net_design rc_marker = {
    .name = "marker",
    .face_px = 38,
    .side_px = 80,
    .layer_count = 9,
    .layers = {{16, 2}, {32, 2}, {32, 1}, {48, 2}, {48, 1}, {48, 1}, {48, 1}, {48, 1}, {VOTE_CHANNELS, 1}},
};

static rc_vec2 along_face(const rc_vec2 *landmarks_px, double part)
{
    const rc_vec2 right = landmarks_px[RC_FACE_EYE_RIGHT], left = landmarks_px[RC_FACE_EYE_LEFT];
    const rc_vec2 chin = landmarks_px[RC_FACE_CHIN];
    return (rc_vec2){(right.x + left.x) / 2 * (1 - part) + chin.x * part,
                     (right.y + left.y) / 2 * (1 - part) + chin.y * part};
}

double rc_face_size(const rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT])
{
    return rc_distance_px(along_face(landmarks_px, 0), landmarks_px[RC_FACE_CHIN]);
}

rc_vec2 rc_face_middle(const rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT])
{
    return along_face(landmarks_px, 0.3);
}

typedef struct {
    rc_vec2 place_px;
    double error_px, turn_deg, log_odds;
} tally;

/* The mean of the cells around a place, each weighted by its nearness and by its precision on the landmark.
 */
static tally count_near(const rc_image *votes, int landmark, rc_vec2 near_px, double reach_px)
{
    tally sum = {0};
    double total = 1e-12;
    for (int row = 0; row < votes->height - 2; row++) {
        for (int column = 0; column < votes->width - 2; column++) {
            const rc_vec2 centre = rc_cell_centre(column, row);
            const double nearness = 1 - rc_distance_px(centre, near_px) / reach_px;
            if (nearness <= 0)
                continue;
            const rc_vote *vote = rc_vote_at(votes, column, row);
            const double error = exp(rc_clamp(vote->landmarks[landmark].log_error, -5, 3));
            const double weight = nearness / (error * error);
            sum.place_px.x += weight * (centre.x + RC_NET_CELL_PX * vote->landmarks[landmark].x);
            sum.place_px.y += weight * (centre.y + RC_NET_CELL_PX * vote->landmarks[landmark].y);
            sum.error_px += weight * error * RC_NET_CELL_PX;
            sum.turn_deg += weight * vote->turn * RC_VOTE_TURN_DEG;
            sum.log_odds += weight * vote->face;
            total += weight;
        }
    }
    if (sum.error_px == 0) /* no cell is near */
        return (tally){near_px, reach_px, 0, -10};
    return (tally){{sum.place_px.x / total, sum.place_px.y / total},
                   sum.error_px / total,
                   sum.turn_deg / total,
                   sum.log_odds / total};
}

rc_sighting rc_votes_count(const rc_image *votes, const rc_net_design *design, rc_vec2 middle_px)
{
    rc_sighting face = {0};
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++) {
        const tally rough = count_near(votes, i, middle_px, RC_VOTE_MIDDLE_REACH * design->face_px);
        const tally close = count_near(votes, i, rough.place_px, RC_VOTE_LANDMARK_REACH * design->face_px);
        face.landmarks_px[i] = close.place_px;
        face.error += close.error_px / design->face_px / RC_FACE_LANDMARK_COUNT;
        face.turn_deg += rough.turn_deg / RC_FACE_LANDMARK_COUNT;
        face.log_odds += rough.log_odds / RC_FACE_LANDMARK_COUNT;
    }
    return face;
}
