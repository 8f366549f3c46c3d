/* The files read here are put together byte by byte, or by the formats' own libraries, not by rigcal. */
#include "support/support.h"

#include "base/random.h"
#include "formats/image/frame_file.h"
#include <ImfCRgbaFile.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <png.h>
#include <zlib.h>

enum { WIDTH = 37, HEIGHT = 29 };

typedef struct {
    int colour, depth;
    bool interlaced;
    int width;                /* 0 means WIDTH */
    const char *chunk, *data; /* an extra chunk of four bytes */
    int filter;               /* 0 lets libpng choose for each row */
    size_t idat_size;         /* 0 means libpng's own */
} png_form;

static unsigned stored(int x, int y, int c, int depth)
{
    rc_random random = {(uint64_t)(x + 20000 * y) * 4 + (uint64_t)c};
    return (unsigned)(rc_random_bits(&random) >> (64 - depth));
}

static void write_png(const char *path, png_form form)
{
    const int width = form.width ? form.width : WIDTH;
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, HEIGHT, form.depth, form.colour, form.interlaced, 0, 0);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = (png_color){(png_byte)i, (png_byte)(255 - i), (png_byte)(i * 7)};
    if (form.colour == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << form.depth);
        png_set_tRNS(png, info, (const png_byte[]){0}, 1, NULL);
    }
    if (form.filter)
        png_set_filter(png, 0, form.filter);
    if (form.idat_size)
        png_set_compression_buffer_size(png, form.idat_size);
    png_write_info(png, info);
    if (form.chunk)
        png_write_chunk(png, (png_const_bytep)form.chunk, (png_const_bytep)form.data, 4);
    png_set_packing(png);
    const int channels = png_get_channels(png, info);
    static png_byte row[8 * 20000];
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int y = 0; y < HEIGHT; y++) {
            png_bytep out = row;
            for (int i = 0; i < width * channels; i++) {
                const bool alpha = form.colour & PNG_COLOR_MASK_ALPHA && i % channels == channels - 1;
                const unsigned value = alpha ? 0 : stored(i / channels, y, i % channels, form.depth);
                if (form.depth == 16)
                    *out++ = (png_byte)(value >> 8);
                *out++ = (png_byte)value;
            }
            png_write_row(png, row);
        }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static unsigned expected(png_form form, int x, int y, int c)
{
    const unsigned first = stored(x, y, 0, form.depth);
    if (form.colour == PNG_COLOR_TYPE_PALETTE)
        return (c == 0 ? first : c == 1 ? 255 - first : first * 7) & 255;
    if (form.colour & PNG_COLOR_MASK_COLOR)
        return stored(x, y, c, form.depth);
    return form.depth < 8 ? first * 255 / ((1U << form.depth) - 1) : first;
}

static double sample(const rc_frame *frame, int x, int y, int c)
{
    const void *pixel = rc_frame_at(frame, x, y);
    if (frame->type == RC_SAMPLE_LINEAR)
        return ((const float *)pixel)[c];
    return frame->type == RC_SAMPLE_U8 ? ((const uint8_t *)pixel)[c] : ((const uint16_t *)pixel)[c];
}

static void assert_png_reads(png_form form, rc_rect window)
{
    write_png("a.png", form);
    rc_frame frame;
    ASSERT_OK(rc_frame_load(&frame, "a.png", &window, &err));
    ck_assert_mem_eq(&frame.window, &window, sizeof window);
    int wrong = 0;
    for (int y = window.y0; y < window.y1; y++)
        for (int i = 3 * window.x0; i < 3 * window.x1; i++)
            wrong += sample(&frame, i / 3, y, i % 3) != expected(form, i / 3, y, i % 3);
    ck_assert_msg(wrong == 0, "colour type %d, depth %d: %d wrong samples", form.colour, form.depth, wrong);
    rc_frame_free(&frame);
}

static const rc_rect whole = {0, 0, WIDTH, HEIGHT}, part = {5, 3, 20, 11};
static const png_form rgb = {.colour = PNG_COLOR_TYPE_RGB, .depth = 8};

START_TEST(every_png_form_gives_its_stored_values)
{
    static const int forms[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (size_t i = 0; i < 2 * RC_COUNT(forms); i++) {
        const png_form form = {forms[i / 2][0], forms[i / 2][1], .interlaced = i % 2};
        assert_png_reads(form, whole);
        assert_png_reads(form, part);
    }
}
END_TEST

START_TEST(any_window_is_read_however_the_data_is_split_into_chunks)
{
    rc_random random = {1};
    for (int i = 0; i < 100; i++) {
        const int x = (int)rc_random_uniform(&random, 0, WIDTH),
                  y = (int)rc_random_uniform(&random, 0, HEIGHT);
        assert_png_reads((png_form){PNG_COLOR_TYPE_RGBA, 8, .idat_size = 6 + (size_t)i * i},
                         (rc_rect){x / 2, y / 2, x + 1, y + 1});
    }
}
END_TEST

START_TEST(the_widest_rows_are_read)
{
    assert_png_reads((png_form){PNG_COLOR_TYPE_RGBA, 8, .width = 16384}, (rc_rect){13990, 2, 14000, 9});
}
END_TEST

START_TEST(each_filter_is_undone)
{
    for (int filter = PNG_FILTER_NONE; filter <= PNG_FILTER_PAETH; filter *= 2) {
        assert_png_reads((png_form){PNG_COLOR_TYPE_RGB, 8, .width = 4000, .filter = filter},
                         (rc_rect){0, 0, 4000, HEIGHT});
        assert_png_reads((png_form){PNG_COLOR_TYPE_RGBA, 8, .filter = filter}, part);
    }
}
END_TEST

START_TEST(an_hdr_capture_is_refused_with_advice)
{
    rc_frame frame;
    write_png("pq.png", (png_form){PNG_COLOR_TYPE_RGB, 16, .chunk = "cICP", .data = "\11\20\0\1"});
    ASSERT_FAILS(rc_frame_load(&frame, "pq.png", NULL, &err), "pq.png: an HDR capture (cICP transfer 16");
    write_png("hlg.png", (png_form){PNG_COLOR_TYPE_RGB, 16, .chunk = "cICP", .data = "\11\22\0\1"});
    ASSERT_FAILS(rc_frame_probe(&frame, "hlg.png", &err), "turn HDR off");
}
END_TEST

START_TEST(a_picture_past_the_limit_is_refused_from_its_header)
{
    write_png("a.png", (png_form){PNG_COLOR_TYPE_GRAY, 1, .width = 16385});
    ASSERT_FAILS(rc_frame_probe(&(rc_frame){0}, "a.png", &err), "16385 x 29 pixels; the limit is 16384");
}
END_TEST

START_TEST(other_files_are_named_for_what_they_are)
{
    rc_test_write("a.png", "BM");
    ASSERT_FAILS(rc_frame_probe(&(rc_frame){0}, "a.png", &err),
                 "a.png: not a PNG, JPEG or OpenEXR image, but BMP");
    rc_test_write("a.png", "II\xbc\1");
    ASSERT_FAILS(rc_frame_probe(&(rc_frame){0}, "a.png", &err),
                 "JPEG XR, in which screenshots are saved when HDR is on");
    rc_test_write_bytes("a.png", "\0\0\0\40ftypavif", 12);
    ASSERT_FAILS(rc_frame_probe(&(rc_frame){0}, "a.png", &err), "HDR cannot be used");
    rc_test_write("a.png", "\xff\x0a\xfa");
    ASSERT_FAILS(rc_frame_probe(&(rc_frame){0}, "a.png", &err), "JPEG XL");
    rc_test_write("a.png", "");
    ASSERT_FAILS(rc_frame_probe(&(rc_frame){0}, "a.png", &err), "empty");
}
END_TEST

/* Whether or not the missing bytes would have been decoded. The last `spare` bytes hold no pixels. */
static void assert_every_truncation_fails(const char *path, size_t spare)
{
    size_t size;
    const char *bytes = rc_test_read(path, &size);
    for (size_t length = 0; length + spare < size; length++) {
        rc_test_write_bytes("cut", bytes, length);
        rc_frame frame;
        if (rc_frame_load(&frame, "cut", length % 2 ? &part : NULL, &err) == RC_OK || frame.samples)
            ck_abort_msg("%s was read with %zu of %zu bytes", path, length, size);
    }
}

START_TEST(a_truncated_png_fails)
{
    write_png("a.png", rgb);
    assert_every_truncation_fails("a.png", 0);
}
END_TEST

START_TEST(a_flipped_bit_anywhere_in_a_png_fails)
{
    write_png("a.png", rgb);
    size_t size;
    char *bytes = rc_test_read("a.png", &size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= 4;
        rc_test_write_bytes("bad.png", bytes, size);
        bytes[i] ^= 4;
        if (rc_frame_load(&(rc_frame){0}, "bad.png", i % 2 ? &part : NULL, &err) == RC_OK)
            ck_abort_msg("damage at byte %zu went unnoticed", i);
    }
}
END_TEST

START_TEST(a_png_with_too_few_rows_fails)
{
    write_png("a.png", rgb);
    size_t size;
    png_bytep bytes = (png_bytep)rc_test_read("a.png", &size);
    png_save_uint_32(bytes + 20, HEIGHT + 1);
    png_save_uint_32(bytes + 29, (png_uint_32)crc32(0, bytes + 12, 17));
    rc_test_write_bytes("a.png", bytes, size);
    ASSERT_FAILS(rc_frame_load(&(rc_frame){0}, "a.png", NULL, &err), "Not enough image data");
    ASSERT_FAILS(rc_frame_load(&(rc_frame){0}, "a.png", &(rc_rect){0, 0, 9, 99}, &err),
                 "Not enough image data");
}
END_TEST

static int ramp(int x, int y, int c)
{
    return c == 0 ? 40 + 2 * x : c == 1 ? 60 + 3 * y : 128;
}

static void write_jpeg(const char *path, bool progressive)
{
    FILE *file = fopen(path, "wb");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 95, TRUE);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < HEIGHT; y++) {
        JSAMPLE row[3 * WIDTH];
        for (int i = 0; i < 3 * WIDTH; i++)
            row[i] = (JSAMPLE)ramp(i / 3, y, i % 3);
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

START_TEST(baseline_and_progressive_jpeg_are_read_as_lossy)
{
    for (int top = 0; top < 2 * HEIGHT; top++) {
        write_jpeg("A.JPG", top % 2);
        const int y = top / 2;
        rc_frame frame;
        ASSERT_OK(rc_frame_load(&frame, "A.JPG", &(rc_rect){8, y, 12, y + 1}, &err));
        ck_assert(frame.lossy);
        for (int c = 0; c < 3; c++) /* quality 95 on a ramp, with chroma at half size */
            ck_assert_double_eq_tol(sample(&frame, 10, y, c), ramp(10, y, c), 3.5);
        rc_frame_free(&frame);
    }
}
END_TEST

START_TEST(a_truncated_jpeg_fails)
{
    write_jpeg("baseline.jpg", false);
    assert_every_truncation_fails("baseline.jpg", 2);
    write_jpeg("progressive.jpg", true);
    assert_every_truncation_fails("progressive.jpg", 2);
}
END_TEST

/* Writes b.jpg as a.jpg with `removed` bytes at `offset` (from the end if negative) replaced by `added`. */
static rc_status load_spliced_jpeg(long offset, size_t removed, const char *added, size_t added_size)
{
    size_t size;
    const char *bytes = rc_test_read("a.jpg", &size);
    const size_t at = offset < 0 ? size + offset : (size_t)offset;
    FILE *file = fopen("b.jpg", "wb");
    fwrite(bytes, 1, at, file);
    fwrite(added, 1, added_size, file);
    fwrite(bytes + at + removed, 1, size - at - removed, file);
    fclose(file);
    rc_frame sound, spliced;
    ASSERT_OK(rc_frame_load(&sound, "a.jpg", NULL, &err));
    const rc_status status = rc_frame_load(&spliced, "b.jpg", NULL, &err);
    if (status == RC_OK)
        ck_assert_mem_eq(spliced.samples, sound.samples, 3 * WIDTH * HEIGHT);
    rc_frame_free(&sound);
    rc_frame_free(&spliced);
    return status;
}

START_TEST(a_jpeg_whose_pixels_are_all_there_is_read)
{
    static const char zeros[5000];
    for (int progressive = 0; progressive < 2; progressive++) {
        write_jpeg("a.jpg", progressive);
        ASSERT_OK(load_spliced_jpeg(20, 0, "junk", 4)); /* after the JFIF marker */
        ASSERT_OK(load_spliced_jpeg(-2, 0, zeros, 40));
        ASSERT_OK(load_spliced_jpeg(-2, 0, zeros, sizeof zeros));
        ASSERT_OK(load_spliced_jpeg(-2, 2, "", 0));
        ASSERT_FAILS(load_spliced_jpeg(-2, 0, "data that the decoder did not need", 34), "extraneous");
    }
}
END_TEST

/* Half RGBA of (x / 4, y / 4, `blue`). The data window starts `inset` pixels into the picture. */
static void write_exr(int compression, bool tiled, int inset, float blue)
{
    static ImfRgba pixels[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH, y = i / WIDTH;
        ImfFloatToHalf((float)x / 4, &pixels[y][x].r);
        ImfFloatToHalf((float)y / 4, &pixels[y][x].g);
        ImfFloatToHalf(blue, &pixels[y][x].b);
    }
    ImfHeader *header = ImfNewHeader();
    ImfHeaderSetDisplayWindow(header, 0, 0, WIDTH - 1, HEIGHT - 1);
    ImfHeaderSetDataWindow(header, inset, inset, WIDTH - 1, HEIGHT - 1);
    ImfHeaderSetCompression(header, compression);
    if (tiled) {
        ImfTiledOutputFile *file =
            ImfOpenTiledOutputFile("a.exr", header, IMF_WRITE_RGBA, 16, 16, IMF_ONE_LEVEL, IMF_ROUND_DOWN);
        ImfTiledOutputSetFrameBuffer(file, pixels[0], 1, WIDTH);
        ck_assert(ImfTiledOutputWriteTiles(file, 0, 2, 0, 1, 0, 0));
        ImfCloseTiledOutputFile(file);
    } else {
        ImfOutputFile *file = ImfOpenOutputFile("a.exr", header, IMF_WRITE_RGBA);
        ImfOutputSetFrameBuffer(file, pixels[0], 1, WIDTH);
        ck_assert(ImfOutputWritePixels(file, HEIGHT - inset));
        ImfCloseOutputFile(file);
    }
    ImfDeleteHeader(header);
}

START_TEST(every_lossless_exr_layout_gives_its_values)
{
    for (int i = 0; i < 4 * (IMF_PXR24_COMPRESSION + 1); i++) {
        const int inset = i & 2;
        write_exr(i / 4, i & 1, inset, 12.5F);
        rc_frame frame;
        ASSERT_OK(rc_frame_load(&frame, "a.exr", NULL, &err));
        int wrong = 0;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                for (int c = 0; c < 3; c++)
                    wrong += sample(&frame, x, y, c) !=
                             (x < inset || y < inset ? 0 : (const double[]){x / 4.0, y / 4.0, 12.5}[c]);
        ck_assert_msg(wrong == 0, "compression %d, tiled %d, inset %d: %d wrong", i / 4, i & 1, inset, wrong);
        rc_frame_free(&frame);
    }
}
END_TEST

START_TEST(an_exr_value_that_is_not_finite_is_refused)
{
    write_exr(IMF_ZIP_COMPRESSION, false, 0, NAN);
    ASSERT_FAILS(rc_frame_load(&(rc_frame){0}, "a.exr", &part, &err), "a.exr: pixel (5, 3) is not finite");
}
END_TEST

START_TEST(a_truncated_exr_fails)
{
    write_exr(IMF_ZIP_COMPRESSION, false, 0, 1);
    assert_every_truncation_fails("a.exr", 0);
}
END_TEST

START_TEST(what_is_saved_is_read_back_exactly)
{
    for (rc_sample_type type = RC_SAMPLE_U8; type <= RC_SAMPLE_LINEAR; type++) {
        rc_frame frame, back;
        ASSERT_OK(rc_frame_create(&frame, WIDTH, HEIGHT, type, &err));
        const size_t size = 3 * WIDTH * HEIGHT * rc_sample_size(type);
        for (size_t i = 0; i < size; i++) /* seven bits, so that no float is infinite */
            ((uint8_t *)frame.samples)[i] = (uint8_t)stored((int)i, 0, 0, 7);
        ASSERT_OK(rc_frame_save("saved", &frame, &err));
        ASSERT_OK(rc_frame_load(&back, "saved", NULL, &err));
        ck_assert_int_eq(back.type, type);
        ck_assert_mem_eq(back.samples, frame.samples, size);
        rc_frame_free(&frame);
        rc_frame_free(&back);
    }
}
END_TEST

START_TEST(a_colour_key_is_a_texture_s_alpha)
{
    FILE *file = fopen("a.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 2, 1, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
    png_set_tRNS(png, info, NULL, 0, &(png_color_16){.red = 1, .green = 2, .blue = 3});
    png_write_info(png, info);
    png_write_row(png, (const png_byte[]){1, 2, 3, 4, 5, 6});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    size_t size;
    const char *bytes = rc_test_read("a.png", &size);
    rc_rgba_pixels texture;
    ASSERT_OK(rc_rgba_decode(&texture, bytes, size, "skin", &err));
    ck_assert_mem_eq(texture.rgba, ((uint8_t[]){1, 2, 3, 0, 4, 5, 6, 255}), 8);
    free(texture.rgba);
}
END_TEST

START_TEST(a_texture_keeps_its_alpha)
{
    write_png("a.png", (png_form){PNG_COLOR_TYPE_RGBA, .depth = 8});
    size_t size;
    const char *bytes = rc_test_read("a.png", &size);
    rc_rgba_pixels texture;
    ASSERT_OK(rc_rgba_decode(&texture, bytes, size, "skin", &err));
    const unsigned char second[4] = {stored(1, 0, 0, 8), stored(1, 0, 1, 8), stored(1, 0, 2, 8), 0};
    ck_assert_mem_eq(texture.rgba + 4, second, 4);
    free(texture.rgba);
}
END_TEST

RC_SUITE(frame_file, every_png_form_gives_its_stored_values,
         any_window_is_read_however_the_data_is_split_into_chunks, the_widest_rows_are_read,
         each_filter_is_undone, an_hdr_capture_is_refused_with_advice,
         a_picture_past_the_limit_is_refused_from_its_header, other_files_are_named_for_what_they_are,
         a_truncated_png_fails, a_flipped_bit_anywhere_in_a_png_fails, a_png_with_too_few_rows_fails,
         baseline_and_progressive_jpeg_are_read_as_lossy, a_truncated_jpeg_fails,
         a_jpeg_whose_pixels_are_all_there_is_read, every_lossless_exr_layout_gives_its_values,
         an_exr_value_that_is_not_finite_is_refused, a_truncated_exr_fails,
         what_is_saved_is_read_back_exactly, a_colour_key_is_a_texture_s_alpha, a_texture_keeps_its_alpha)
