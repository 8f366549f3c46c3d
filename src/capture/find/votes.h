/* The two networks, and what their cells say. The spotter scans a whole frame, small; the marker looks
 * closely at what it found. In both, each cell votes for where the landmarks are. */
#pragma once

#include <rigcal/find.h>

#include "capture/find/net.h"

extern const rc_net_design rc_spotter, rc_marker;

enum { RC_SKIN_SAMPLES = 3 }; /* along each side of a cell */

typedef struct {
    float face; /* log odds that the middle of a face is here */
    float turn; /* in RC_VOTE_TURN_DEG */
    struct {
        float x, y;      /* in cells, from this one's centre */
        float log_error; /* that it expects of itself, in cells */
    } landmarks[RC_FACE_LANDMARK_COUNT];
    float skin[RC_SKIN_SAMPLES][RC_SKIN_SAMPLES]; /* log odds of bare skin */
} rc_vote;

#define RC_VOTE_TURN_DEG 30.0
/* Cells are taught to vote this far from the face's middle, and from each landmark, in face sizes. */
#define RC_VOTE_MIDDLE_REACH 0.3
#define RC_VOTE_LANDMARK_REACH 0.35

static inline rc_vote *rc_vote_at(const rc_image *votes, int column, int row)
{
    return (rc_vote *)rc_image_at(votes, column + 1, row + 1);
}

static inline rc_vec2 rc_cell_centre(int column, int row)
{
    return (rc_vec2){(column + 0.5) * RC_NET_CELL_PX, (row + 0.5) * RC_NET_CELL_PX};
}

static inline double rc_chance_from_log_odds(double log_odds)
{
    return 1 / (1 + exp(-log_odds));
}

static inline double rc_distance_px(rc_vec2 a, rc_vec2 b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* A face as one look at it gives it. */
typedef struct {
    rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT];
    double turn_deg;
    double log_odds;
    double error; /* that the votes expect, in face sizes: the mean over the landmarks */
} rc_sighting;

/* From between the eyes to the chin. */
double rc_face_size(const rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT]);
/* Three tenths of the way from the eyes to the chin, which leaves room for the forehead. */
rc_vec2 rc_face_middle(const rc_vec2 landmarks_px[RC_FACE_LANDMARK_COUNT]);

/* The face whose middle is near `middle_px`, in the pixels of the network's picture. */
rc_sighting rc_votes_count(const rc_image *votes, const rc_net_design *design, rc_vec2 middle_px);
