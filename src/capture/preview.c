#include "capture/preview.h"

#include "capture/face/from_mesh.h"
#include "capture/sighting.h"
#include "formats/lut/grade_file.h"

static rc_status sight(rc_footprints *out, rc_arena *arena, rc_sighting_source source, rc_arena *scratch,
                       rc_error *err)
{
    const rc_capture *capture = source.capture;
    rc_face head;
    rc_screenshot shot;
    rc_sighting sighting;
    RC_TRY(rc_face_from_head(&head, scratch, source.rig, err));
    RC_TRY(rc_screenshot_read(&shot, scratch, scratch,
                              &(rc_screenshot_source){capture->game, 1,
                                                      capture->frame.samples ? &capture->frame : NULL,
                                                      capture->face, source.regions->game, source.grade, 1},
                              err));
    source.face = &head;
    source.shot = &shot;
    RC_TRY(rc_sight(&sighting, arena, &source, err));
    *out = sighting.footprints;
    return RC_OK;
}

rc_status rc_preview_skin(rc_footprints *out, rc_arena *arena, const rc_capture *capture,
                          const rc_regions *regions, const rc_rig *rig, rc_error *err)
{
    rc_capture graded = *capture;
    rc_grade *grade;
    graded.game_lut = "standin-vanilla";
    RC_TRY(rc_grade_load(&grade, graded.game_lut, (rc_encodings)RC_ENCODINGS_UNSTATED, err));
    rc_arena scratch = {0};
    const rc_status status = sight(out, arena,
                                   (rc_sighting_source){&graded, rig, .regions = regions, .grade = grade,
                                                        .session_path = capture->game[0]},
                                   &scratch, err);
    rc_arena_free(&scratch);
    rc_grade_free(grade);
    return status;
}
