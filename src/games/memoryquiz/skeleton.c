/* Memory Quiz. Check your work with: make check */
#include <stdio.h>

#include "randomgrid.h"

int grid[256][256];

int main(void)
{
    /* TODO: ask for the size, deal with getRandomGrid(grid, size), and play
     * until the last pair is found or the player types zzzz. */
    return 0;
}
