/* The reference for `rigcal patches`: libpng with its defaults decodes the first ROWS rows of each frame, a
 * frame to a core, and nothing is done with them.      usage: bare-libpng ROWS FRAME... */
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROW_BYTES = 16384 * 8 };

static bool read_rows(png_structp png, png_infop info, unsigned long rows)
{
    png_byte row[MOST_ROW_BYTES];
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    if (png_get_rowbytes(png, info) > sizeof row || rows > png_get_image_height(png, info))
        return false;
    for (unsigned long y = 0; y < rows; y++)
        png_read_row(png, row, NULL);
    return true;
}

static bool decode(const char *path, unsigned long rows)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    const bool decoded = info && read_rows(png, info, rows);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return decoded;
}

int main(int argc, char **argv)
{
    int failures = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : failures)
    for (int i = 2; i < argc; i++)
        failures += !decode(argv[i], strtoul(argv[1], NULL, 10));
    return argc < 3 || failures ? 2 : 0;
}
