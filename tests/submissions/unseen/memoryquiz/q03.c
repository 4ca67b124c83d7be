// chess style board, numbers along the bottom
#include <stdio.h>
#include "randomgrid.h"

int checkRandomGrid(int g[256][256], int size)
{
	int count[200] = {0}, i, j;
	for (i = 0; i < size; i++)
		for (j = 0; j < size; j++) {
			if (g[i][j] < 1 || g[i][j] > size * size / 2) return 0;
			if (++count[g[i][j]] > 2) return 0;
		}
	return 1;
}

void show(int g[256][256], int mask[8][8], int size, char back)
{
	int i, j;
	for (i = 0; i < size; i++) {
		printf("%c ", 'A' + i);
		for (j = 0; j < size; j++)
			if (mask[i][j]) printf("%3d", g[i][j]); else printf("%3c", back);
		printf("   %c\n", 'A' + i);
	}
	printf("  ");
	for (j = 1; j <= size; j++) printf("%3d", j);
	printf("\n\n");
}

int main()
{
	static int g[256][256], done[8][8];
	int size, t = 0, found = 0;
	char s[16];
	printf("CONCENTRATION\nsize: ");
	scanf("%d", &size);
	getRandomGrid(g, size);
	show(g, done, size, '?');
	while (found < size * size) {
		int peek[8][8] = {{0}};
		printf("move %d (lower case): ", ++t);
		scanf("%s", s);
		if (s[0] == 'z') { printf("resigned\n"); return 0; }
		int a = s[0] - 'a', b = s[1] - '1', c = s[2] - 'a', d = s[3] - '1';
		peek[a][b] = peek[c][d] = 1;
		show(g, peek, size, '.');
		if (g[a][b] == g[c][d]) { done[a][b] = done[c][d] = 1; found += 2; }
		show(g, done, size, '?');
	}
	printf("victory after %d moves\n", t);
	return 0;
}
