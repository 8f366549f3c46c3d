#include "capture/find/product.h"

/* A block of sums stays in registers: 5 rows of 2 vectors leave room for the operands in 16. */
enum { BLOCK_ROWS = 5, BLOCK_VECTORS = RC_LANE_COUNT == 16 ? 1 : 2 };

RC_LANES_INLINE void add_block(float *out, const float *a, const float *b, const rc_product *shape, int rows)
{
    const rc_product s = *shape;
    rc_lanes sums[BLOCK_ROWS][BLOCK_VECTORS] = {0};
    for (int run = 0; run < s.runs; run++) {
        const float *left = a + run * s.a_run, *right = b + run * s.b_run;
        for (int k = 0; k < s.depth; k++, left += s.a_k, right += s.columns) {
#pragma GCC unroll 8
            for (int row = 0; row < rows; row++) {
#pragma GCC unroll 2
                for (int v = 0; v < BLOCK_VECTORS; v++)
                    sums[row][v] += left[row * s.a_row] * rc_lanes_load(right + v * RC_LANE_COUNT);
            }
        }
    }
#pragma GCC unroll 8
    for (int row = 0; row < rows; row++) {
#pragma GCC unroll 2
        for (int v = 0; v < BLOCK_VECTORS; v++) {
            float *at = out + row * s.out_row + v * RC_LANE_COUNT;
            rc_lanes_store(at, rc_lanes_load(at) + sums[row][v]);
        }
    }
}

void RC_LANES_NAME(rc_product_add)(float *out, const float *a, const float *b, const rc_product *shape)
{
    for (int column = 0; column < shape->columns; column += BLOCK_VECTORS * RC_LANE_COUNT) {
        for (int row = 0; row < shape->rows;) {
            float *sums = out + row * shape->out_row + column;
            const float *left = a + row * shape->a_row;
            const int rest = shape->rows - row;
            if (rest >= BLOCK_ROWS && rest != 8) {
                add_block(sums, left, b + column, shape, BLOCK_ROWS);
                row += BLOCK_ROWS;
            } else if (rest >= 4) {
                add_block(sums, left, b + column, shape, 4);
                row += 4;
            } else {
                add_block(sums, left, b + column, shape, 1);
                row++;
            }
        }
    }
}
