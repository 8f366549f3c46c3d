#include "commands/render/contact_sheet.h"

#include "output/overlay.h"
#include <string.h>

enum { CELL_WIDTH = 384, GAP = 4, GAP_GREY = 48 };
static const double WIDEST_CROP =
    4.0 / 3; /* the head is in the middle, and the sides of a wide frame are black */

rc_status rc_contact_sheet_create(rc_contact_sheet *out, const rc_rig *rig, int width, int height,
                                  rc_error *err)
{
    const int kept_width = rc_min_int(width, (int)ceil(height * WIDEST_CROP)),
              kept_height = rc_min_int(height, 2 * width);
    const int x0 = (width - kept_width) / 2, y0 = (height - kept_height) / 2,
              cells = (int)rig->light_count + 1;
    *out = (rc_contact_sheet){
        .rig = rig,
        .crop = {x0, y0, x0 + kept_width, y0 + kept_height},
        .zoom = (double)CELL_WIDTH / kept_width,
        .columns = (int)ceil(sqrt(cells)),
        .cell_width = CELL_WIDTH,
        .cell_height = CELL_WIDTH * kept_height / kept_width,
    };
    const int rows = (cells + out->columns - 1) / out->columns;
    rc_frame *picture = &out->picture;
    RC_TRY(rc_frame_create(picture, out->columns * (CELL_WIDTH + GAP) + GAP,
                           rows * (out->cell_height + GAP) + GAP, RC_SAMPLE_U8, err));
    memset(picture->samples, GAP_GREY, (size_t)picture->width * (size_t)picture->height * 3);
    return RC_OK;
}

/* Each call writes a cell of its own, so calls may overlap. */
static rc_status show(void *context, size_t light, const rc_frame *graded, rc_error *err)
{
    const rc_contact_sheet *sheet = context;
    const bool all = light == sheet->rig->light_count;
    rc_frame cell;
    RC_TRY(rc_overlay_backdrop(&cell, graded, sheet->crop, sheet->zoom, err));
    rc_overlay_text(&(rc_overlay){&cell, 2}, GAP, GAP, all ? "All lights" : sheet->rig->lights[light].name,
                    all ? RC_INK_YELLOW : RC_INK_WHITE);
    const int place = all ? 0 : (int)light + 1;
    const int x = GAP + place % sheet->columns * (sheet->cell_width + GAP),
              y = GAP + place / sheet->columns * (sheet->cell_height + GAP);
    for (int row = 0; row < rc_min_int(cell.height, sheet->cell_height); row++)
        memcpy(rc_frame_at(&sheet->picture, x, y + row), rc_frame_at(&cell, 0, row),
               3 * (size_t)rc_min_int(cell.width, sheet->cell_width));
    rc_frame_free(&cell);
    return RC_OK;
}

rc_solo_viewer rc_contact_sheet_viewer(rc_contact_sheet *sheet)
{
    return (rc_solo_viewer){show, sheet};
}
