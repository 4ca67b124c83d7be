// Lab 11: Memory Quiz
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

int grid[8][8];
int found[8][8];

bool checkRandomGrid(int g[8][8], int size)
{
    int seen[33] = {0};
    for (int k = 0; k < size * size; k++) {
        int v = g[k / size][k % size];
        if (v < 1 || v > size * size / 2 || ++seen[v] > 2)
            return false;
    }
    return true;
}

void deal(int size)
{
    memset(grid, 0, sizeof grid);
    for (int k = 0; k < size * size; k++) {
        int r, c;
        do {
            r = rand() % size;
            c = rand() % size;
        } while (grid[r][c]);
        grid[r][c] = k / 2 + 1;
    }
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
    fgets(move, sizeof move, stdin);
    size = (int)strtol(move, NULL, 10);
    srand(time(NULL) ^ getpid());
    do {
        deal(size);
    } while (!checkRandomGrid(grid, size));
    printBoard(size);

    while (pairs < size * size / 2) {
        turn++;
        printf("Turn: %d  Move? ", turn);
        fgets(move, sizeof move, stdin);
        if (strspn(move, "z") == 4) {
            printf("You won %d of the %d pairs before giving up, so you lose.\n", pairs, size * size / 2);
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
    return 0;
}
