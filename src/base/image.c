#include <rigcal/image.h>

#include <rigcal/error.h>
#include <stdlib.h>

static rc_status allocate(void **out, int width, int height, size_t pixel_size, rc_error *err)
{
    if (width < 1 || height < 1 || width > RC_MAX_IMAGE_SIDE || height > RC_MAX_IMAGE_SIDE)
        return rc_fail(err, RC_ERR_LIMIT, "a picture of %d x %d pixels; each side must be 1 to %d", width,
                       height, RC_MAX_IMAGE_SIDE);
    *out = calloc((size_t)width * (size_t)height, pixel_size);
    return *out ? RC_OK : rc_fail(err, RC_ERR_MEMORY, "out of memory for %d x %d pixels", width, height);
}

rc_status rc_image_create(rc_image *out, int width, int height, int channels, rc_error *err)
{
    *out = (rc_image){0};
    void *values;
    RC_TRY(allocate(&values, width, height, (size_t)channels * sizeof(float), err));
    *out = (rc_image){width, height, channels, values};
    return RC_OK;
}

void rc_image_free(rc_image *image)
{
    if (!image)
        return;
    free(image->values);
    *image = (rc_image){0};
}

rc_status rc_frame_create(rc_frame *out, int width, int height, rc_sample_type type, rc_error *err)
{
    *out = (rc_frame){.width = width, .height = height, .window = {0, 0, width, height}, .type = type};
    return allocate(&out->samples, width, height, 3 * rc_sample_size(type), err);
}

void rc_frame_free(rc_frame *frame)
{
    if (!frame)
        return;
    free(frame->samples);
    *frame = (rc_frame){0};
}
