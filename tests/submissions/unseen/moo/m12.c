#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef _WIN32
#include <windows.h>
#endif

#define SECRET_SIZE 10
#define GUESS_SIZE 4

typedef int bool;
#define true 1
#define false 0

void initialize_secret(int *secret);
void read_guess(int *guess);
bool no_match(const int *secret, const int *guess);

void main()
{
    int secret[SECRET_SIZE], guess[GUESS_SIZE], n = 0;
    time_t now;
    srand((unsigned)time(&now));
    initialize_secret(secret);
    system("cls");
    printf("Welcome to the game of moo.\r\n");
    printf("I will pick a secret four digit number, which you try to guess\r\n");
    printf("Any single digit will only be used once in the secret number.\r\n");
    printf("When inputting your guess, separate the digits by a space (ie: 4 5 6 7)\r\n");
    printf("I'll tell you how many cows (right digit, but wrong place)\r\n");
    printf("and bulls (right digit in the right place) you get.\r\n");
    printf("When you get four bulls, you win!\r\n");
    do {
        read_guess(guess);
        n++;
    } while (no_match(secret, guess) == true);
    printf("The secret number was: %d %d %d %d\r\n", secret[0], secret[1], secret[2], secret[3]);
    printf("You did it in %d guesses\r\n", n);
    printf("Press any key to continue . . .");
    getchar();
}

void initialize_secret(int *secret)
{
    for (int i = 0; i < SECRET_SIZE; i++)
        secret[i] = i;
    for (int n = 0; n < 50; n++) {
        int a = rand() % SECRET_SIZE;
        int b = rand() % SECRET_SIZE;
        int hold = secret[a];
        secret[a] = secret[b];
        secret[b] = hold;
    }
}

void read_guess(int *guess)
{
    int ch, have = 0;
    printf("Your Guess? ");
    while ((ch = getchar()) != '\n' && ch != EOF)
        if (ch >= '0' && ch <= '9' && have < GUESS_SIZE)
            *(guess + have++) = ch - '0';
}

bool no_match(const int *secret, const int *guess)
{
    int bulls = 0, cows = 0;
    for (int i = 0; i < GUESS_SIZE; i++) {
        for (int j = 0; j < GUESS_SIZE; j++) {
            if (guess[i] == secret[j]) {
                if (i == j) bulls++;
                else cows++;
            }
        }
    }
    printf("bulls = %d cows = %d\r\n", bulls, cows);
    if (!(guess[0] | guess[1] | guess[2] | guess[3]))
        printf("Secret number revealed: %d %d %d %d\r\n", secret[0], secret[1], secret[2], secret[3]);
    return bulls == GUESS_SIZE ? false : true;
}
