#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include <time.h>

#define SECRET_SIZE 10
#define GUESS_SIZE 4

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
    printf("? ");
    for (int i = 0; i < GUESS_SIZE; i++)
        scanf("%d", &guess[i]);
}

bool no_match(int secret[], int guess[]) {
    int bulls = 0, cows = 0;
    for (int i = 0; i < GUESS_SIZE; i++) {
        for (int j = 0; j <= GUESS_SIZE; j++) {
            if (guess[i] == secret[j]) {
                if (i == j) bulls++;
                else cows++;
            }
        }
    }
    printf("cows(%d) bulls(%d)\n", cows, bulls);
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        printf("secret(%d %d %d %d)\n", secret[0], secret[1], secret[2], secret[3]);
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    printf("~ moo ~\n");
    printf("four digits, spaces between them, good luck\n");

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    printf("you win! secret(%d %d %d %d) guesses(%d)\n", secret[0], secret[1], secret[2], secret[3], tries);
    return 0;
}
