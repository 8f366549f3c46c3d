#include "support/chart.h"

#include "formats/image/frame_file.h"
#include "support/grades.h"
#include "support/support.h"

void rc_test_save_chart(const char *path, const char *lut, const rc_linear_rgb *tiles, size_t count,
                        double exposure)
{
    const rc_grade *grade = rc_test_grade(lut);
    rc_frame frame;
    ASSERT_OK(rc_frame_create(&frame, (int)count * RC_TEST_TILE_PX, RC_TEST_TILE_PX, RC_SAMPLE_U16, &err));
    for (int x = 0; x < frame.width; x++) {
        const rc_linear_rgb tile = tiles[x / RC_TEST_TILE_PX];
        const rc_srgb shown = rc_srgb_from_linear(
            grade, (rc_linear_rgb){tile.r * exposure, tile.g * exposure, tile.b * exposure});
        const uint16_t codes[3] = {(uint16_t)lround(65535 * shown.r), (uint16_t)lround(65535 * shown.g),
                                   (uint16_t)lround(65535 * shown.b)};
        for (int y = 0; y < frame.height; y++)
            memcpy(rc_frame_at(&frame, x, y), codes, sizeof codes);
    }
    ASSERT_OK(rc_frame_save(path, &frame, &err));
    rc_frame_free(&frame);
}
