/* The liquid loop that a game programmer would write: one pass over bytes, in place, from the bottom up, with a
 * cheap random number. Its cells depend on that order, so they are not Cenote's.
 *
 *     game_loop WIDTH HEIGHT SEED STEPS < cells > cells
 *
 * A cell is 0 when free, 255 when solid, and otherwise its liquid. The seconds taken go to standard error.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FREE = 0, WATER = 1, ALGAE = 2, SOLID = 255, DRAIN_DEPTH = 3 };

static int is_liquid(uint8_t cell) { return (uint8_t)(cell - 1) < SOLID - 1; }

/* The world has a solid frame, so that no loop checks bounds. */
static uint32_t take_step(uint8_t *cells, int row, int height, uint32_t random) {
    for (int y = height; y >= 1; y--)
        for (uint8_t *cell = cells + y * row + 1, *end = cell + row - 2; cell < end; cell++) {
            uint8_t drop = *cell;
            if (!is_liquid(drop)) continue;
            const uint8_t beneath = cell[row];
            if (beneath == FREE) {
                cell[row] = drop, *cell = FREE;
                continue;
            }
            if (drop + beneath == WATER + ALGAE) drop = *cell = cell[row] = ALGAE;
            if (cell[-1] != FREE && cell[1] != FREE) continue;
            random = random * 69069 + 1;
            *cell = FREE;
            if (cell[1] != FREE || (cell[-1] == FREE && random >> 31))
                cell[-1] = drop;
            else
                *++cell = drop; /* and step over it, so that it moves once */
        }
    for (int i = (height + 1 - DRAIN_DEPTH) * row; i < (height + 1) * row; i++)
        if (is_liquid(cells[i])) cells[i] = FREE;
    return random;
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    const int width = atoi(argv[1]), height = atoi(argv[2]), steps = atoi(argv[4]), row = width + 2;
    uint32_t random = (uint32_t)atoi(argv[3]);
    uint8_t *cells = memset(malloc((size_t)row * (height + 2)), SOLID, (size_t)row * (height + 2));
    for (int y = 1; y <= height; y++)
        if (fread(cells + y * row + 1, width, 1, stdin) != 1) return 2;

    const clock_t start = clock();
    for (int step = 0; step < steps; step++) random = take_step(cells, row, height, random);
    fprintf(stderr, "%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);

    for (int y = 1; y <= height; y++) fwrite(cells + y * row + 1, width, 1, stdout);
    return 0;
}
