/* .cube files, in the IRIDAS and Resolve flavours: keywords, then the rows of a 1D table, a 3D table or both.
 * The text streams through a small buffer, since a large cube's is bigger than the cube. */
#include "formats/lut/lut_source.h"

#include "base/text.h"
#include "formats/decimal.h"
#include <rigcal/geometry.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    TITLE,
    SIZE_1D,
    SIZE_3D,
    DOMAIN_MIN,
    DOMAIN_MAX,
    RANGE_1D,
    RANGE_3D,
    VIDEO_IN,
    VIDEO_OUT,
    KEYWORDS
} keyword;

static const char *const keyword_names[] = {"TITLE",
                                            "LUT_1D_SIZE",
                                            "LUT_3D_SIZE",
                                            "DOMAIN_MIN",
                                            "DOMAIN_MAX",
                                            "LUT_1D_INPUT_RANGE",
                                            "LUT_3D_INPUT_RANGE",
                                            "LUT_IN_VIDEO_RANGE",
                                            "LUT_OUT_VIDEO_RANGE",
                                            NULL};
static const int keyword_arity[KEYWORDS] = {0, 1, 1, 3, 3, 2, 2, 0, 0};

typedef struct {
    rc_lut *lut;
    rc_lut_source *source;
    size_t line, rows, rows_needed;
    bool given[KEYWORDS];
    double values[KEYWORDS][3];
} parser;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '#' || c == '\0';
}

static const char *skip_blanks(const char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

/* Reads the `count` numbers that make the rest of a line, and moves *text past them. */
static rc_status read_numbers(double *out, int count, const char **text, rc_error *err)
{
    const char *at = skip_blanks(*text);
    for (int i = 0; i < count; i++) {
        if (ends_line(*at))
            return rc_fail(err, RC_ERR_FORMAT, "expected %d number%s, found %d", count, count == 1 ? "" : "s",
                           i);
        const char *end = rc_decimal_read(&out[i], at);
        if (end == at || !(is_blank(*end) || ends_line(*end)) || !(fabs(out[i]) <= RC_LUT_LARGEST_VALUE))
            return rc_fail(err, RC_ERR_FORMAT, "\"%.*s\" is not a finite number below %g%s",
                           rc_min_int((int)strcspn(at, " \t\r\n"), 40), at, RC_LUT_LARGEST_VALUE,
                           *end == ',' ? "; write decimal points, with spaces between the numbers" : "");
        at = skip_blanks(end);
    }
    *text = at;
    if (!ends_line(*at))
        return rc_fail(err, RC_ERR_FORMAT, "expected %d number%s, found more", count, count == 1 ? "" : "s");
    return RC_OK;
}

static rc_status add_table(parser *p, keyword key, rc_error *err)
{
    const double size = p->values[key][0];
    if (p->rows)
        return rc_fail(err, RC_ERR_FORMAT, "%s must come before the first row", keyword_names[key]);
    if (size != floor(size))
        return rc_fail(err, RC_ERR_FORMAT, "%s is %g; expected a whole number", keyword_names[key], size);
    if (key == SIZE_1D) {
        RC_TRY(rc_lut_add_curve(p->lut, (long long)size, err));
    } else {
        RC_TRY(rc_lut_check_edge((long long)size, err));
        const double rows = size * size * size; /* each takes six bytes or more */
        if (rows > (double)p->source->file_size)
            return rc_fail(err, RC_ERR_FORMAT,
                           "LUT_3D_SIZE %g needs %.0f rows, and the file has only %zu bytes; it is truncated",
                           size, rows, p->source->file_size);
        RC_TRY(rc_lut_add_cube(p->lut, (long long)size, err));
    }
    p->rows_needed = (size_t)p->lut->curve.size + rc_lut_cube_nodes(p->lut);
    return RC_OK;
}

static rc_status read_keyword(parser *p, const char **text, rc_error *err)
{
    char word[41];
    const size_t length = strcspn(*text, " \t\r\n#\"");
    snprintf(word, sizeof word, "%.*s", (int)length, *text);
    int key = 0;
    RC_TRY(rc_text_choose(&key, word, keyword_names, ".cube keyword", err) == RC_OK ? RC_OK : RC_ERR_FORMAT);
    *text += length;
    if (key == TITLE)
        return RC_OK;
    if (p->given[key])
        return rc_fail(err, RC_ERR_FORMAT, "%s is given twice", keyword_names[key]);
    p->given[key] = true;
    RC_TRY(read_numbers(p->values[key], keyword_arity[key], text, err));
    return key == SIZE_1D || key == SIZE_3D ? add_table(p, (keyword)key, err) : RC_OK;
}

static rc_status read_row(parser *p, const char **text, rc_error *err)
{
    if (!p->rows_needed)
        return rc_fail(err, RC_ERR_FORMAT, "a row comes before LUT_1D_SIZE or LUT_3D_SIZE");
    if (p->rows == p->rows_needed)
        return rc_fail(err, RC_ERR_FORMAT, "more than the %zu rows that the stated size needs",
                       p->rows_needed);
    double rgb[3];
    RC_TRY(read_numbers(rgb, 3, text, err));
    const size_t curve_rows = (size_t)p->lut->curve.size;
    float *node =
        p->rows < curve_rows ? p->lut->curve.nodes[p->rows] : p->lut->cube.nodes[p->rows - curve_rows];
    memcpy(node, (const float[4]){(float)rgb[0], (float)rgb[1], (float)rgb[2], 1}, 4 * sizeof *node);
    p->rows++;
    return RC_OK;
}

/* Reads the line at the front of the buffer. It ends with LF, CRLF, CR or the file. */
static rc_status read_line(parser *p, rc_error *err)
{
    rc_lut_source *source = p->source;
    const char *text = skip_blanks(source->buffer + source->next);
    if (rc_is_digit(*text) || *text == '-' || *text == '+' || *text == '.')
        RC_TRY(read_row(p, &text, err));
    else if (!ends_line(*text))
        RC_TRY(read_keyword(p, &text, err));
    while (*text != '\n' && *text != '\r' && *text != '\0')
        text++;
    const size_t stop = (size_t)(text - source->buffer);
    if (*text == '\0' && stop < source->end)
        return rc_fail(err, RC_ERR_FORMAT, "a zero byte, which no text holds");
    if (*text == '\0' && !feof(source->stream))
        return rc_fail(err, RC_ERR_LIMIT, "the line is longer than the limit of %d bytes",
                       RC_LUT_BUFFER_SIZE / 2);
    source->next = stop + (*text != '\0') + (text[0] == '\r' && text[1] == '\n');
    return RC_OK;
}

/* Full range from the 10-bit video range, 64 to 940. */
static double full_from_video(double video)
{
    return (1023 * video - 64) / 876;
}

/* DOMAIN_MIN and DOMAIN_MAX, and the video range of the input, belong to the first table. */
static rc_status set_domain(rc_lut_table *table, const parser *p, keyword range, bool is_first, rc_error *err)
{
    double *const ends[2] = {table->low, table->high};
    for (int c = 0; c < 3; c++) {
        for (int end = 0; end < 2; end++) {
            const keyword domain = end ? DOMAIN_MAX : DOMAIN_MIN;
            if (p->given[range])
                ends[end][c] = p->values[range][end];
            if (!is_first || !p->given[domain])
                continue;
            if (p->given[range] && p->values[domain][c] != ends[end][c])
                return rc_fail(err, RC_ERR_FORMAT, "%s and %s disagree", keyword_names[domain],
                               keyword_names[range]);
            ends[end][c] = p->values[domain][c];
        }
        if (!(table->high[c] - table->low[c] > 1e-9))
            return rc_fail(err, RC_ERR_FORMAT,
                           "the input runs from %g to %g; its maximum must be above its minimum",
                           table->low[c], table->high[c]);
        for (int end = 0; is_first && p->given[VIDEO_IN] && end < 2; end++)
            ends[end][c] = full_from_video(ends[end][c]);
    }
    return RC_OK;
}

static rc_status finish(const parser *p, rc_error *err)
{
    rc_lut *lut = p->lut;
    if (!p->rows_needed)
        return rc_fail(err, RC_ERR_FORMAT, "no LUT_1D_SIZE or LUT_3D_SIZE; this is not a .cube file");
    if (p->rows < p->rows_needed)
        return rc_fail(err, RC_ERR_FORMAT,
                       "the LUT ends after %zu rows, at line %zu; its stated size needs %zu", p->rows,
                       p->line, p->rows_needed);
    if (lut->curve.size)
        RC_TRY(set_domain(&lut->curve, p, RANGE_1D, true, err));
    if (lut->cube.size)
        RC_TRY(set_domain(&lut->cube, p, RANGE_3D, !lut->curve.size, err));
    size_t count = 0;
    float(*outputs)[4] = rc_lut_outputs(lut, &count);
    for (size_t i = 0; p->given[VIDEO_OUT] && i < count; i++)
        for (int c = 0; c < 3; c++)
            outputs[i][c] = (float)full_from_video(outputs[i][c]);
    return RC_OK;
}

rc_status rc_lut_read_cube(rc_lut *lut, rc_lut_source *source, rc_error *err)
{
    parser p = {.lut = lut, .source = source};
    while (source->next < source->end) {
        p.line++;
        const rc_status status = read_line(&p, err);
        if (status != RC_OK) {
            rc_error_prefix(err, "%s:%zu", source->path, p.line);
            return status;
        }
        if (source->next >= RC_LUT_BUFFER_SIZE / 2)
            RC_TRY(rc_lut_source_refill(source, err));
    }
    const rc_status status = finish(&p, err);
    if (status != RC_OK)
        rc_error_prefix(err, "%s", source->path);
    return status;
}

static bool channels_agree(const double value[3])
{
    return value[0] == value[1] && value[0] == value[2];
}

/* Resolve's ranges are needed for two tables, and IRIDAS's domain for channels that differ. */
static void write_keywords(FILE *stream, const rc_lut_table *table, keyword size, keyword range,
                           bool is_alone)
{
    if (!table->size)
        return;
    fprintf(stream, "%s %d\n", keyword_names[size], table->size);
    if (rc_lut_table_is_unit(table))
        return;
    const double *low = table->low, *high = table->high;
    if (!is_alone && channels_agree(low) && channels_agree(high))
        fprintf(stream, "%s %.12g %.12g\n", keyword_names[range], low[0], high[0]);
    else
        fprintf(stream, "DOMAIN_MIN %.12g %.12g %.12g\nDOMAIN_MAX %.12g %.12g %.12g\n", low[0], low[1],
                low[2], high[0], high[1], high[2]);
}

/* Nine digits give back the same float. */
static void write_rows(FILE *stream, float (*nodes)[4], size_t count)
{
    for (size_t i = 0; i < count; i++)
        fprintf(stream, "%.9g %.9g %.9g\n", nodes[i][0], nodes[i][1], nodes[i][2]);
}

void rc_lut_write_cube(FILE *stream, const rc_lut *lut)
{
    write_keywords(stream, &lut->curve, SIZE_1D, RANGE_1D, !lut->cube.size);
    write_keywords(stream, &lut->cube, SIZE_3D, RANGE_3D, !lut->curve.size);
    write_rows(stream, lut->curve.nodes, (size_t)lut->curve.size);
    write_rows(stream, lut->cube.nodes, rc_lut_cube_nodes(lut));
}
