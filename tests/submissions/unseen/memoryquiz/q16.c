// Lab 11: Memory Quiz
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int grid[256][256];
int found[8][8];

/* twins next to each other would be too easy */
void deal(int size)
{
    srand(time(NULL));
    for (int v = 1; v <= size * size / 2; v++) {
        int r1, c1, r2, c2;
        do {
            r1 = rand() % size;
            c1 = rand() % size;
        } while (grid[r1][c1] != 0);
        grid[r1][c1] = v;
        do {
            r2 = rand() % size;
            c2 = rand() % size;
        } while (grid[r2][c2] != 0 || (r1 == r2 && abs(c1 - c2) == 1));
        grid[r2][c2] = v;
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
    scanf("%d", &size);
    deal(size);
    printBoard(size);

    while (pairs < size * size / 2) {
        turn++;
        printf("Turn: %d  Move? ", turn);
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
    printf("You won in %d turns.\n", turn);
    return 0;
}
