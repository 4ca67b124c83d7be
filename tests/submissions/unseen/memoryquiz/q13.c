/* memoryquiz.c */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "randomgrid.h"

int grid[256][256];
int found[8][8];

static int checkRandomGrid(int (*g)[256], const int size)
{
    for (int v = size * size / 2; v > 0; v--) {
        int copies = 0;
        for (int k = 0; k < size * size; k++)
            copies += g[k / size][k % size] == v;
        if (copies != 2)
            return 0;
    }
    return 1;
}

static char nextChar(void)
{
    int ch;
    do
        ch = getc(stdin);
    while (ch == ' ' || ch == '\n');
    return ch;
}

static void skipLine(void)
{
    scanf("%*[^\n]");
    getchar();
}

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
                printf("** ");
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
                printf("-- ");
        }
        printf("\n");
    }
    printf("\n");
}

int main(void)
{
    int size, turn = 0, pairs = 0;
    char move[16];

    printf("Welcome to Memory Quiz.\n");
    printf("Enter desired grid size (4,6,or 8): ");
    size = nextChar() - '0';
    skipLine();
    getRandomGrid(grid, size);
    if (!checkRandomGrid(grid, size))
        return 1;
    printBoard(size);

    while (pairs < size * size / 2) {
        turn++;
        printf("Turn: %d  Move? ", turn);
        for (int k = 0; k < 4; k++)
            move[k] = nextChar();
        move[4] = '\0';
        skipLine();
        if (strcmp(move, "zzzz") == 0) {
            printf("No win today. Press Enter to exit...");
            getchar();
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
    printf("You won in %d turns.\n", turn);
    printf("Press Enter to exit...");
    getchar();
    return 0;
}
