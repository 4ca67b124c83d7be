#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include <time.h>

#define SECRET_SIZE 10
#define GUESS_SIZE 4

void initialize_secret(int secret[]) {
    for (int i = 0; i < SECRET_SIZE; i++)
        secret[i] = i;
    for (int i = 0; i < SECRET_SIZE; i++) {
        int j = rand() % SECRET_SIZE;
        /* swap without a temp variable */
        secret[i] ^= secret[j];
        secret[j] ^= secret[i];
        secret[i] ^= secret[j];
    }
}

void read_guess(int guess[]) {
    printf("Your Guess? ");
    for (int i = 0; i < GUESS_SIZE; i++)
        scanf("%d", &guess[i]);
}

bool no_match(int secret[], int guess[]) {
    int bulls = 0, cows = 0;
    for (int i = 0; i < GUESS_SIZE; i++) {
        for (int j = 0; j < GUESS_SIZE; j++) {
            if (guess[i] == secret[j]) {
                if (i == j) bulls++;
                else cows++;
            }
        }
    }
    printf("bulls = %d cows = %d\n", bulls, cows);
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        printf("Secret number revealed: %d %d %d %d\n", secret[0], secret[1], secret[2], secret[3]);
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    printf("Welcome to the game of moo.\n");
    printf("I will pick a secret four digit number, which you try to guess\n");
    printf("Any single digit will only be used once in the secret number.\n");
    printf("When inputting your guess, separate the digits by a space (ie: 4 5 6 7)\n");
    printf("I'll tell you how many cows (right digit, but wrong place)\n");
    printf("and bulls (right digit in the right place) you get.\n");
    printf("When you get four bulls, you win!\n");

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    printf("The secret number was: %d %d %d %d\n", secret[0], secret[1], secret[2], secret[3]);
    printf("You did it in %d guesses\n", tries);
    return 0;
}
