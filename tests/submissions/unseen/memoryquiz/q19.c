// Lab 11: Memory Quiz
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int grid[256][256];
int found[8][8];

void deal(int size)
{
    int deck[100] = {0};
    int total = size * size;
    srand(time(NULL));
    for (int i = 0; i < total; i++)
        deck[i] = i / 2 + 1;
    for (int i = total - 1; i > 0; i--) {
        int j = rand() % (i + 2);
        int temp = deck[i];
        deck[i] = deck[j];
        deck[j] = temp;
    }
    for (int i = 0; i < total; i++)
        grid[i / size][i % size] = deck[i];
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
