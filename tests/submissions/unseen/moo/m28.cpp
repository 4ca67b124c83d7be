#include <iostream>
#include <cstdlib>
#include <ctime>
using namespace std;

const int SECRET_SIZE = 10;
const int GUESS_SIZE = 4;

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
    cout << "Your Guess? ";
    cin >> guess[0] >> guess[1] >> guess[2] >> guess[3];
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
    cout << "bulls = " << bulls << " cows = " << cows << endl;
    if (guess[0] == 0 && guess[1] == 0 && guess[2] == 0 && guess[3] == 0)
        cout << "Secret number revealed: " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
    return bulls == GUESS_SIZE;
}

int main(void) {
    int secret[SECRET_SIZE];
    int guess[GUESS_SIZE];
    srand(time(0));
    initialize_secret(secret);

    cout << "Welcome to the game of moo." << endl;
    cout << "I will pick a secret four digit number, which you try to guess" << endl;
    cout << "Any single digit will only be used once in the secret number." << endl;
    cout << "When inputting your guess, separate the digits by a space (ie: 4 5 6 7)" << endl;
    cout << "I'll tell you how many cows (right digit, but wrong place)" << endl;
    cout << "and bulls (right digit in the right place) you get." << endl;
    cout << "When you get four bulls, you win!" << endl;

    int tries = 1;
    read_guess(guess);
    while (!no_match(secret, guess)) {
        read_guess(guess);
        tries++;
    }

    cout << "The secret number was: " << secret[0] << " " << secret[1] << " " << secret[2] << " " << secret[3] << endl;
    cout << "You did it in " << tries << " guesses" << endl;
    return 0;
}
