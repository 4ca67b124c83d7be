#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include <time.h>

#define SECRET_SIZE 10
#define GUESS_SIZE 4

int history[1000][6];
int rows = 0;

void initialize_secret(int secret[]) {
    for (int i = 0; i < SECRET_SIZE; i++)
        secret[i] = i;
    for (int i = SECRET_SIZE - 1; i > 0; i--) {
        int j = rand() % (i + 1);
        int temp = secret[i];
        secret[i] = secret[j];
        secret[j] = temp;
    }
}

void read_guess(int guess[]) {
    printf("Next row: ");
    for (int i = 0; i < GUESS_SIZE; i++)
        scanf("%d", &guess[i]);
}

bool no_match(int secret[], int guess[]) {
    int bulls = 0, cows = 0;
    bool guessed[10] = {false};
    for (int i = 0; i < GUESS_SIZE; i++)
        guessed[guess[i]] = true;
    for (int i = 0; i < GUESS_SIZE; i++) {
        if (guess[i] == secret[i]) bulls++;
        else if (guessed[secret[i]]) cows++;
    }
    if (rows < 1000) rows++;
    for (int i = 0; i < GUESS_SIZE; i++)
        history[rows - 1][i] = guess[i];
    history[rows - 1][4] = cows;
    history[rows - 1][5] = bulls;
    printf("\n No. |  Guess  | Cows | Bulls\n");
    printf("-----+---------+------+------\n");
    for (int r = 0; r < rows; r++) {
        int *h = history[r];
        printf("%4d | %d %d %d %d | %4d | %5d\n", r + 1, h[0], h[1], h[2], h[3], h[4], h[5]);
    }
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        printf("Hidden code -> %d %d %d %d\n", secret[0], secret[1], secret[2], secret[3]);
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    printf("M O O\n");
    printf("Find the hidden code. Leave a space after each digit but the last.\n");

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    printf("\nCode cracked -> %d %d %d %d\n", secret[0], secret[1], secret[2], secret[3]);
    printf("Attempts used -> %d\n", tries);
    return 0;
}
