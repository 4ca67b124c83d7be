// Lab 11: Memory Quiz
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "randomgrid.h"

int grid[256][256];
int found[8][8];

void printBoard(int size)
{
    for (int c = 0; c < size; c++)
        printf("%3d", c + 1);
    printf("\n");
    for (int r = 0; r < size; r++) {
        printf("%c ", 'a' + r);
        for (int c = 0; c < size; c++) {
            if (found[r][c])
                printf("%2d ", grid[r][c]);
            else
                printf("++ ");
        }
        printf("\n");
    }
}

void printFlip(int size, int r1, int c1, int r2, int c2)
{
    for (int r = 0; r < size; r++) {
        printf("  ");
        for (int c = 0; c < size; c++) {
            if ((r == r1 && c == c1) || (r == r2 && c == c2))
                printf("%2d ", grid[r][c]);
            else
                printf(".. ");
        }
        printf("\n");
    }
    printf("\n");
}

int main(void)
{
    int size, turn = 0, pairs = 0;
    char move[16];

    printf("Memory Quiz, by Sam\n");
    printf("Grid size? ");
    scanf("%d", &size);
    getRandomGrid(grid, size);
    printBoard(size);

    while (pairs < size * size / 2) {
        turn++;
        printf("Turn %d >> ", turn);
        scanf("%15s", move);
        if (strcmp(move, "zzzz") == 0) {
            printf("You quit.\n");
            return 0;
        }
        int r1 = move[0] - 'a', c1 = move[1] - '1';
        int r2 = move[2] - 'a', c2 = move[3] - '1';
        printFlip(size, r1, c1, r2, c2);
        if (grid[r1][c1] == grid[r2][c2]) {
            found[r1][c1] = found[r2][c2] = 1;
            pairs++;
        }
        printBoard(size);
    }
    printf("Great job, you won! Turns used: %d\n", pairs);
    return 0;
}
