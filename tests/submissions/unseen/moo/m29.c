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
    /* a four digit number should not start with zero */
    while (secret[0] == 0);
    {
        int k = 1 + rand() % (SECRET_SIZE - 1);
        int first = secret[0];
        if (first == 0) {
            secret[0] = secret[k];
            secret[k] = first;
        }
    }
}

void read_guess(int guess[]) {
    printf("Digits please: ");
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
    printf("%d Bull(s) -- %d Cow(s)\n", bulls, cows);
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        printf("Answer: %d %d %d %d\n", secret[0], secret[1], secret[2], secret[3]);
    return bulls != GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    printf("MOO GAME\n");
    printf("Put a space between digits.\n");

    int tries = 0;
    do {
        read_guess(guess);
        tries++;
    } while (no_match(secret, guess));

    printf("Finished! Answer: %d %d %d %d\n", secret[0], secret[1], secret[2], secret[3]);
    printf("%d guesses in total\n", tries);
    return 0;
}
