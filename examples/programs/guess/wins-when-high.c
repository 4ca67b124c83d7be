#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    int secret, guess, tries = 0;

    srand(time(NULL));
    secret = rand() % 100 + 1;
    printf("I am thinking of a number from 1 to 100.\n");
    for (;;) {
        printf("Your guess? ");
        scanf("%d", &guess);
        tries++;
        if (guess >= secret)
            break;
        printf(guess < secret ? "Too low.\n" : "Too high.\n");
    }
    printf("Right! Tries: %d\n", tries);
    return 0;
}
