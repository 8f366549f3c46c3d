#include "commands/find/output.h"

enum { FILE_NAME, LANDMARKS, TURN = LANDMARKS + RC_FACE_LANDMARK_COUNT, SURE, CONFIDENCE };

void rc_find_columns(rc_column columns[RC_FIND_COLUMN_COUNT])
{
    columns[FILE_NAME] = (rc_column){.name = "file"};
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        columns[LANDMARKS + i] =
            (rc_column){rc_face_landmark_names[i], RC_COLUMN_NUMBER, 0, "xy", .group = "landmarks"};
    columns[TURN] = (rc_column){"turn", RC_COLUMN_NUMBER, .decimals = 0};
    columns[SURE] = (rc_column){"sure", .type = RC_COLUMN_BOOL};
    columns[CONFIDENCE] = (rc_column){"confidence", RC_COLUMN_NUMBER, 2, .not_in_table = true};
}

void rc_find_add_row(rc_rows *rows, const rc_searched_frame *frame)
{
    const rc_found_face *face = &frame->face;
    rc_value values[RC_FIND_COLUMN_COUNT] = {
        [FILE_NAME] = {.text = frame->path.text},
        [TURN] = {.numbers = {face->turn_deg}},
        [SURE] = {.numbers = {face->found == RC_FOUND_SURE},
                  .tone = face->found == RC_FOUND_UNSURE ? RC_TONE_BAD : RC_TONE_PLAIN},
        [CONFIDENCE] = {.numbers = {face->confidence}},
    };
    for (int i = 0; i < RC_FACE_LANDMARK_COUNT; i++)
        values[LANDMARKS + i] = (rc_value){.numbers = {face->landmarks_px[i].x, face->landmarks_px[i].y}};
    for (int c = LANDMARKS; c < RC_FIND_COLUMN_COUNT; c++)
        for (int i = 0; i < 2; i++) /* finer digits would differ between processors */
            values[c].numbers[i] =
                face->found == RC_FOUND_NOTHING ? NAN : round(100 * values[c].numbers[i]) / 100;
    rc_rows_add(rows, values);
}
