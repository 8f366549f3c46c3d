/* From the files of a capture session to its faces, and to what each capture shows of one. No later stage
 * reads a frame. */
#pragma once

#include "base/parallel.h"
#include "capture/sighting.h"
#include "capture/studio_checks.h"
#include <rigcal/refit.h>

typedef enum { RC_FROM_SOLOS, RC_FROM_MESH, RC_FROM_HEAD } rc_face_origin;
extern const char *const rc_face_origin_names[];

typedef struct {
    rc_face_origin origin;
    rc_face face;
    rc_studio studio; /* these two only from solos */
    rc_solo_findings findings;
} rc_face_source;

typedef struct rc_survey {
    rc_arena arena;
    const rc_session *session;
    rc_face_source *sources;
    size_t source_count;
    rc_sighting *sightings;           /* [capture] */
    const rc_face_source **source_of; /* [capture] */
    const char **inputs, **notes;     /* every file that was read; what the mesh's reader said */
    size_t input_count, note_count;
    struct rc_named_grade *grades;
    size_t grade_count;
} rc_survey;

/* Only this many captures keep their pictures. */
enum { RC_KEPT_PICTURES = 16 };

/* The LUTs' encodings: those of `params` where stated, else the session's. */
rc_encodings rc_survey_encodings(const rc_session *session, const rc_survey_params *params);

/* `session` is borrowed until rc_survey_free. A failure leaves nothing to release. */
rc_status rc_survey_session(rc_survey *out, const rc_session *session, const rc_survey_params *params,
                            rc_error *err);
void rc_survey_free(rc_survey *survey);
