#ifndef RANDOMGRID_H
#define RANDOMGRID_H

/* Fills the first size rows and columns of grid with the cards 1 to
 * size * size / 2, each twice, in random order. At an odd size the spare cell
 * holds 0. The size must be from 1 to 255. There is no need to call srand.
 */
void getRandomGrid(int grid[256][256], int size);

#endif
