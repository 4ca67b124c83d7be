#include <stdio.h>
#include <string.h>
#include "randomgrid.h"

int grid[256][256];

int play(void) {
  int up[8][8] = {{0}}, size, turn = 0, pairs = 0;
  char m[10];
  printf("What size grid do you want (4, 6, 8)? ");
  scanf("%d", &size);
  getRandomGrid(grid, size);
  for (;;) {
    printf("\n  |");
    for (int j = 0; j < size; j++) printf("%3d", j + 1);
    printf("\n--+");
    for (int j = 0; j < size; j++) printf("---");
    printf("\n");
    for (int i = 0; i < size; i++) {
      printf("%c |", 'a' + i);
      for (int j = 0; j < size; j++) up[i][j] ? printf("%3d", grid[i][j]) : printf("  #");
      printf("\n");
    }
    if (pairs == size * size / 2) break;
    printf("Enter your move for turn %d: ", ++turn);
    scanf("%9s", m);
    if (strcmp(m, "zzzz") == 0) return 0;
    int a = m[0] - 'a', b = m[1] - '1', c = m[2] - 'a', d = m[3] - '1';
    printf("Card %c%c is a %d and card %c%c is a %d.\n", m[0], m[1], grid[a][b], m[2], m[3], grid[c][d]);
    for (int i = 0; i < size; i++) {
      printf("  |");
      for (int j = 0; j < size; j++)
        (i == a && j == b) || (i == c && j == d) ? printf("%3d", grid[i][j]) : printf("  -");
      printf("\n");
    }
    if (grid[a][b] == grid[c][d]) {
      up[a][b] = up[c][d] = 1;
      pairs++;
      printf("You won that pair!\n");
    }
  }
  printf("You won the whole game, and it only took %d turns.\n", turn);
  return 1;
}

int main() {
  char again = 'y';
  printf("HOW TO PLAY\n1. Name 2 cards, like a1b1.\n2. Find every pair to win.\n3. Type zzzz to stop.\n\n");
  while (again == 'y' && play()) {
    printf("Another game? (y/n) ");
    if (scanf(" %c", &again) != 1) break;
  }
  printf("Goodbye.\n");
  return 0;
}
