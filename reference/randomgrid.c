/* Deals Memory Quiz grids. With PLAYGRADE_SEED=N in the environment, the first
 * grid is the one that `memoryquiz --seed N` plays; that is how the grader asks
 * for a grid. Without it, every run differs.
 */
#include "randomgrid.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A program may define its own getRandomGrid and still link with this file. */
#if defined(__GNUC__) && !defined(_WIN32)
#define RANDOMGRID_WEAK __attribute__((weak))
#else
#define RANDOMGRID_WEAK
#endif

/* PCG32 on stream 54, step for step as in dice.rs. */
#define RANDOMGRID_INCREMENT ((54u << 1) | 1u)
static uint64_t randomgrid_state;

static uint32_t randomgrid_next(void)
{
    uint64_t old = randomgrid_state;
    uint32_t bits = (uint32_t)(((old >> 18) ^ old) >> 27);
    uint32_t turn = (uint32_t)(old >> 59);
    randomgrid_state = old * UINT64_C(6364136223846793005) + RANDOMGRID_INCREMENT;
    return (bits >> turn) | (bits << ((32 - turn) & 31));
}

static int randomgrid_below(uint32_t bound)
{
    uint32_t unfair = (0u - bound) % bound;
    uint32_t draw = randomgrid_next();
    while (draw < unfair)
        draw = randomgrid_next();
    return (int)(draw % bound);
}

static void randomgrid_seed(void)
{
    const char *asked = getenv("PLAYGRADE_SEED");
    /* The stack's address separates runs that start in the same second. */
    uint64_t seed = asked ? strtoull(asked, NULL, 10)
                          : ((uint64_t)time(NULL) << 32) ^ (uint64_t)clock() ^ (uintptr_t)&asked;
    randomgrid_state = seed + RANDOMGRID_INCREMENT;
    randomgrid_next();
}

RANDOMGRID_WEAK void getRandomGrid(int grid[256][256], int size)
{
    static int seeded;
    int cells, place;

    if (size < 1 || size > 255) {
        fprintf(stderr, "getRandomGrid: the size must be from 1 to 255, not %d\n", size);
        abort();
    }
    if (!seeded) {
        randomgrid_seed();
        seeded = 1;
    }
    cells = size * size;
    for (place = 0; place < cells; place++)
        grid[place / size][place % size] = place < cells / 2 * 2 ? place / 2 + 1 : 0;
    for (place = cells - 1; place > 0; place--) {
        int other = randomgrid_below((uint32_t)place + 1);
        int card = grid[place / size][place % size];
        grid[place / size][place % size] = grid[other / size][other % size];
        grid[other / size][other % size] = card;
    }
}

/* The handout's header has no extern "C", so C++ callers link by this name. */
#if defined(__GNUC__) && !defined(__cplusplus)
#define RANDOMGRID_QUOTE(text) #text
#define RANDOMGRID_SYMBOL(prefix) RANDOMGRID_QUOTE(prefix) "_Z13getRandomGridPA256_ii"
void randomgrid_for_cpp(int grid[256][256], int size) __asm__(RANDOMGRID_SYMBOL(__USER_LABEL_PREFIX__));
RANDOMGRID_WEAK void randomgrid_for_cpp(int grid[256][256], int size)
{
    getRandomGrid(grid, size);
}
#endif
