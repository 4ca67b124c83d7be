// Lab 11: Memory Quiz
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stdbool.h>
#include "randomgrid.h"

int grid[256][256];
int found[8][8];

bool checkRandomGrid(int size, int g[size][size])
{
    int tally[size * size / 2 + 1];
    memset(tally, 0, sizeof tally);
    for (int r = 0; r < size; r++)
        for (int c = 0; c < size; c++) {
            if (g[r][c] < 1 || g[r][c] > size * size / 2)
                return false;
            tally[g[r][c]]++;
        }
    for (int v = 1; v <= size * size / 2; v++)
        if (tally[v] != 2)
            return false;
    return true;
}

void printBoard(int size)
{
    for (int c = 0; c < size; c++)
        printf("%3d", c + 1);
    printf("\r\n");
    for (int r = 0; r < size; r++) {
        printf("%c ", 'a' + r);
        for (int c = 0; c < size; c++) {
            if (found[r][c])
                printf("%2d ", grid[r][c]);
            else
                printf("\033[34m**\033[0m ");
        }
        printf("\r\n");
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
                printf("-- ");
        }
        printf("\r\n");
    }
    printf("\r\n");
}

int main(void)
{
    int size, turn = 0, pairs = 0;
    char move[16];

    setbuf(stdout, NULL);
    printf("Welcome to Memory Quiz.\r\n");
    printf("Enter desired grid size (4,6,or 8): ");
    scanf("%d", &size);
    getRandomGrid(grid, size);
    printBoard(size);

    while (pairs < size * size / 2) {
        turn++;
        printf("Turn: %d  Move? ", turn);
        scanf(" %4[a-z1-8]", move);
        if (strcmp(move, "zzzz") == 0) {
            printf("Here is the answer:\r\n");
            memset(found, 1, sizeof found);
            printBoard(size);
            printf("Turns played: %d\r\n", turn - 1);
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
    printf("You won in %d turns.\r\n", turn);
    system("pause");
    return 0;
}
