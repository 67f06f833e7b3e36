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

/* The world has a solid frame, so that no loop checks bounds. Marks hold a step's number plus one, so that
 * they need no clearing. */
static void take_step(uint8_t *cells, uint16_t *fell, int *list, int width, int height, int step) {
    const int row = width + 2;
    const uint16_t now = step + 1;

    for (int i = height * row - 1; i >= row; i--)
        if (cells[i + row] == FREE && is_liquid(cells[i])) {
            cells[i + row] = cells[i];
            cells[i] = FREE;
            fell[i + row] = now;
        }

    for (int i = (height + 1 - DRAIN_DEPTH) * row; i < (height + 1) * row; i++)
        if (is_liquid(cells[i])) cells[i] = FREE;

    int count = 0;
    for (int i = row; i < (height + 1) * row; i++)
        if ((cells[i] == WATER) & ((cells[i - row] == ALGAE) | (cells[i + row] == ALGAE))) list[count++] = i;
    while (count) cells[list[--count]] = ALGAE;

    /* Top down, so that the row beneath is still as the phase found it. */
    for (int y = 0; y < height; y++) {
        const int first = (y + 1) * row + 1;
        uint8_t *cell = cells + first;
        int *from = list, *to = list + width;
        count = 0;
        for (int x = 0; x < width; x++) {
            if (!is_liquid(cell[x])) continue;
            const int left = cell[x - 1] == FREE, right = cell[x + 1] == FREE;
            if (!(left | right) || cell[x + row] == FREE || fell[first + x] == now) continue;
            const int target = left && (!right || heads(x, y, step)) ? x - 1 : x + 1;
            if (!count || to[count - 1] != target)
                from[count] = x, to[count++] = target;
            else if (!heads(target, y, step))
                from[count - 1] = x;
        }
        while (count--) {
            cell[to[count]] = cell[from[count]];
            cell[from[count]] = FREE;
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    const int width = atoi(argv[1]), height = atoi(argv[2]), steps = atoi(argv[4]), row = width + 2;
    const size_t size = (size_t)row * (height + 2);
    seed = strtoull(argv[3], NULL, 10);
    uint8_t *cells = malloc(size);
    uint16_t *fell = calloc(size, sizeof *fell);
    int *list = malloc(2 * size * sizeof *list);
    for (size_t i = 0; i < size; i++) cells[i] = SOLID;
    for (int y = 1; y <= height; y++)
        if (fread(cells + y * row + 1, width, 1, stdin) != 1) return 2;

    const clock_t start = clock();
    for (int step = 0; step < steps; step++) take_step(cells, fell, list, width, height, step);
    fprintf(stderr, "%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);

    for (int y = 1; y <= height; y++) fwrite(cells + y * row + 1, width, 1, stdout);
    return 0;
}
