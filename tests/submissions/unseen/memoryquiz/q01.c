/* Lab 11 - found the box characters online */
#include <stdio.h>
#include <string.h>
#include "randomgrid.h"

int grid[256][256], got[8][8], n;

void edge(const char *l, const char *m, const char *r) {
    printf("  %s", l);
    for (int j = 0; j < n; j++) printf("──%s", j == n - 1 ? r : m);
    printf("\n");
}

void draw(int p, int q) {
    printf("  ");
    for (int j = 1; j <= n; j++) printf("%3d", j);
    printf("\n");
    edge("┌", "┬", "┐");
    for (int i = 0; i < n; i++) {
        printf("%c │", 'a' + i);
        for (int j = 0; j < n; j++) {
            int up = p < 0 ? got[i][j] : (i * n + j == p || i * n + j == q);
            if (up) printf("%2d│", grid[i][j]);
            else printf(p < 0 ? "▒▒│" : "··│");
        }
        printf("\n");
        if (i < n - 1) edge("├", "┼", "┤");
    }
    edge("└", "┴", "┘");
}

int main(void) {
    char m[20];
    int round = 0;
    printf("~ Memory Quiz ~\nBoard size [4/6/8] > ");
    scanf("%d", &n);
    getRandomGrid(grid, n);
    draw(-1, -1);
    for (int left = n * n; left > 0;) {
        printf("Round %d > ", ++round);
        scanf("%19s", m);
        if (!strcmp(m, "zzzz")) { puts("Leaving the table."); return 0; }
        int a = m[0] - 'a', b = m[1] - '1', c = m[2] - 'a', d = m[3] - '1';
        draw(a * n + b, c * n + d);
        if (grid[a][b] == grid[c][d]) { got[a][b] = got[c][d] = 1; left -= 2; }
        draw(-1, -1);
    }
    printf("★ WINNER ★ Total rounds: %d\n", round);
    return 0;
}
