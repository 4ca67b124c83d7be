/* draws each card like a little playing card */
#include <stdio.h>
#include "randomgrid.h"

int values[256][256];

void drawCards(int n, char face[8][8])
{
    int r, c;
    for (c = 0; c < n; c++) printf("     %d ", c + 1);
    printf("\n");
    for (r = 0; r < n; r++) {
        printf(" ");
        for (c = 0; c < n; c++) printf(" .----.");
        printf("\n%c", 'a' + r);
        for (c = 0; c < n; c++) {
            if (face[r][c]) printf(" | %2d |", values[r][c]);
            else printf(" |////|");
        }
        printf("\n ");
        for (c = 0; c < n; c++) printf(" '----'");
        printf("\n");
    }
}

int main(void)
{
    char kept[8][8] = {{0}}, w[12];
    int n, turn = 0, left;
    printf("Step right up to the MEMORY QUIZ\nGrid size please... ");
    scanf("%d", &n);
    getRandomGrid(values, n);
    left = n * n / 2;
    while (left) {
        char now[8][8] = {{0}};
        printf("The table:\n");
        drawCards(n, kept);
        printf("%d pairs to go. Turn %d, what'll it be? ", left, ++turn);
        scanf("%11s", w);
        if (w[0] == 'z') { printf("The house wins.\n"); return 0; }
        int a = w[0] - 'a', b = w[1] - '1', c = w[2] - 'a', d = w[3] - '1';
        now[a][b] = now[c][d] = 1;
        printf("You turned over:\n");
        drawCards(n, now);
        if (values[a][b] == values[c][d]) { kept[a][b] = kept[c][d] = 1; left--; }
    }
    printf("%d turns and you're a winner!\n", turn);
    return 0;
}
