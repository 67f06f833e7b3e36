/* The `classic` rules as a plain scalar loop over bytes: the baseline for benchmarks/liquids.py.
 *
 *     classic WIDTH HEIGHT SEED STEPS < cells > cells
 *
 * A cell is 0 when free, 255 when solid, and otherwise its liquid. The seconds taken go to standard error.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FREE = 0, WATER = 1, ALGAE = 2, SOLID = 255, DRAIN_DEPTH = 3 };

static uint64_t seed;

static int heads(int x, int y, int step) {
    uint64_t bits = x * 0x9E3779B97F4A7C15u + y / 64 * 0xC2B2AE3D27D4EB4Fu + (seed + 1) * 0xD6E8FEB86659FD93u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    bits = (bits ^ bits >> 31) + step * 0x9E3779B97F4A7C15u;
    bits *= 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 32) * 0x94D049BB133111EBu;
    return (bits ^ bits >> 32) >> (63 - y % 64) & 1;
}

static int is_liquid(uint8_t cell) { return (uint8_t)(cell - 1) < SOLID - 1; }

/* The world has a solid frame, so that no loop checks bounds. Only the fall looks at every cell; it lists the
 * wet ones for the other phases, negated if they fell. */
static void take_step(uint8_t *cells, int *wet, int *from, int *to, int width, int height, int step) {
    const int row = width + 2, drain = (height + 1 - DRAIN_DEPTH) * row;
    int drops = 0, count = 0;

    for (int i = (height + 1) * row - 1; i >= row; i--) {
        if (!is_liquid(cells[i])) continue;
        if (cells[i + row] == FREE) {
            cells[i + row] = cells[i];
            cells[i] = FREE;
            wet[drops++] = -(i + row);
        } else
            wet[drops++] = i;
    }

    for (int i = drain; i < (height + 1) * row; i++)
        if (is_liquid(cells[i])) cells[i] = FREE;

    for (int n = 0; n < drops; n++) {
        const int i = abs(wet[n]);
        if ((cells[i] == WATER) & ((cells[i - row] == ALGAE) | (cells[i + row] == ALGAE))) to[count++] = i;
    }
    while (count) cells[to[--count]] = ALGAE;

    for (int n = drops - 1; n >= 0; n--) {
        const int i = wet[n];
        if (i < 0 || i >= drain) continue;
        const int left = cells[i - 1] == FREE, right = cells[i + 1] == FREE;
        if (!(left | right) || cells[i + row] == FREE) continue;
        const int target = left && (!right || heads(i % row - 1, i / row - 1, step)) ? i - 1 : i + 1;
        if (!count || to[count - 1] != target)
            from[count] = i, to[count++] = target;
        else if (!heads(target % row - 1, target / row - 1, step))
            from[count - 1] = i;
    }
    while (count--) {
        cells[to[count]] = cells[from[count]];
        cells[from[count]] = FREE;
    }
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    const int width = atoi(argv[1]), height = atoi(argv[2]), steps = atoi(argv[4]), row = width + 2;
    const size_t size = (size_t)row * (height + 2);
    seed = strtoull(argv[3], NULL, 10);
    uint8_t *cells = malloc(size);
    int *wet = malloc(3 * size * sizeof *wet), *from = wet + size, *to = from + size;
    for (size_t i = 0; i < size; i++) cells[i] = SOLID;
    for (int y = 1; y <= height; y++)
        if (fread(cells + y * row + 1, width, 1, stdin) != 1) return 2;

    const clock_t start = clock();
    for (int step = 0; step < steps; step++) take_step(cells, wet, from, to, width, height, step);
    fprintf(stderr, "%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);

    for (int y = 1; y <= height; y++) fwrite(cells + y * row + 1, width, 1, stdout);
    return 0;
}
