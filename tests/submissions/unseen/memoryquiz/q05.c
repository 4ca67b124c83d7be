#include <stdio.h>
#include <string.h>
#include "randomgrid.h"

int deck[256][256];
int state[8][8]; /* 0 hidden, 1 being looked at, 2 found */

void panel(const char *title, int n, int which, const char *back)
{
   printf("======== %s ========\n   ", title);
   for (int c = 1; c <= n; c++) printf(" c%d", c);
   printf("\n");
   for (int r = 0; r < n; r++) {
      printf("%c: ", 'a' + r);
      for (int c = 0; c < n; c++) {
         if (state[r][c] == which) printf(" %02d", deck[r][c]);
         else printf(" %s", back);
      }
      printf("\n");
   }
}

int main(void)
{
   int n, turn = 0, pairs = 0;
   char in[32];
   printf("MEMORY QUIZ v1.0 - CPE 101, Lab 11\nSelect dimension: 4 = easy, 6 = medium, 8 = hard\n>> ");
   scanf("%d", &n);
   getRandomGrid(deck, n);
   panel("BOARD", n, 2, "[]");
   while (pairs < n * n / 2) {
      printf("Pairs: %d/%d | Turn: %d\n>> ", pairs, n * n / 2, ++turn);
      scanf("%31s", in);
      if (strcmp(in, "zzzz") == 0) { printf("RESULT: FORFEIT\n"); return 0; }
      int r1 = in[0] - 'a', c1 = in[1] - '1', r2 = in[2] - 'a', c2 = in[3] - '1';
      state[r1][c1] = state[r2][c2] = 1;
      panel("REVEAL", n, 1, "::");
      int same = deck[r1][c1] == deck[r2][c2];
      state[r1][c1] = state[r2][c2] = same ? 2 : 0;
      pairs += same;
      panel("BOARD", n, 2, "[]");
   }
   printf("RESULT: WIN\nTurns taken: %d\nBest possible: %d\n", turn, n * n / 2);
   return 0;
}
